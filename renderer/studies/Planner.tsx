import { Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatCount, plural } from '../../shared/format.ts';
import { GLOSSARY } from '../../shared/glossary.ts';
import type { Study } from '../../shared/study.ts';
import { headlineGaps, pairsNeeded } from '../../shared/study-plan.ts';
import { useApi } from '../api.ts';
import { Term } from '../components/Term.tsx';
import { FigureInput } from './SampleFields.tsx';

const points = (gap: number): string => `${Number((gap * 100).toFixed(1))} points`;

/** The gaps that a sample can make a headline. */
export function HeadlineGap({ study }: { study: Pick<Study, 'corpus' | 'sample' | 'headlineFactor'> }): ReactNode {
  const { data } = useApi('studies.sample', { corpus: study.corpus, sample: study.sample }, { keep: true });
  if (!data) return null;
  const { anyRate, smallest } = headlineGaps(data.independent, study.headlineFactor);
  const headline = <Term means={GLOSSARY.headline}>headline</Term>;
  const worth = Math.round(data.independent);
  return (
    <Text>
      {anyRate === null || smallest === null ? (
        <>This sample is too small to count on a {headline}.</>
      ) : (
        <>
          A gap of <b>{points(anyRate)}</b> will be a {headline}
          {points(smallest) === points(anyRate)
            ? '.'
            : `, and one of ${points(smallest)} can be if both rates are far from 50%.`}
        </>
      )}
      {worth < data.pairs &&
        ` Pairs that share a post may answer alike, so these are counted as ${formatCount(worth)}.`}
    </Text>
  );
}

function adviceFor(gap: number | undefined, factor: number): string {
  if (gap === undefined) return 'Type a gap to see the sample that it needs.';
  const needed = pairsNeeded(gap / 100, factor);
  if (!needed) return 'A headline is a gap of 10 to 100 points.';
  const measured = `If measured, it is a headline with ${plural(needed.measured, 'pair')} from different posts.`;
  return needed.likely === null
    ? `${measured} A true gap of just 10 falls short in half of all runs.`
    : `${measured} With ${formatCount(needed.likely)}, a true gap of this size becomes one in four runs out of five.`;
}

/** The sample that a gap needs. */
export function Planner({ factor }: { factor: number }): ReactNode {
  const [gap, setGap] = useState<number | undefined>(15);
  return (
    <Group align="end" wrap="nowrap" gap="sm">
      <FigureInput
        label="Gap to find, in points"
        w={140}
        flex="none"
        allowDecimal
        decimalScale={1}
        value={gap}
        onChange={setGap}
      />
      <Text size="xs" c="dimmed" role="status">
        {adviceFor(gap, factor)}
      </Text>
    </Group>
  );
}
