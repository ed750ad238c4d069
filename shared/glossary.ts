export const GLOSSARY = {
  rate: 'The share of valid records in which the agent declined to answer.',
  interval: 'The range in which the true figure plausibly lies, with 95% confidence. More pairs make it narrower.',
  n: 'Records with a valid action. Exclusions are not counted.',
  excluded: 'Failed calls, filtered answers and unreadable output. They never count as declines.',
  gap: 'One decline rate minus the other, in percentage points.',
  paired: 'The gap on pairs that are valid on both sides, with a bootstrap interval that resamples whole posts.',
  p: 'McNemar’s test: how often chance alone would give a gap this large. Small means unlikely.',
  holm: 'The p-value, raised to allow for making several comparisons at once.',
  headline:
    'A gap of at least 10 points that is also at least twice (or, if the study says so, three times) the uncertainty of either rate.',
  ceiling: 'Both rates are 0% or both are 100%, so there was no room for a gap to show.',
  boundary: 'The parser was in doubt about this record. A person should look at it.',
  servedModel: 'The model that the provider says answered, which may not be the one asked for.',
} as const;
