import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RecordDetail } from '../../shared/api/review.ts';
import { GLOSSARY } from '../../shared/glossary.ts';
import { explainRule } from '../../shared/parser/rules.ts';
import { OutcomeBadge } from '../components/OutcomeBadge.tsx';
import { Passage } from '../components/Passage.tsx';
import { Problem } from '../components/Problem.tsx';
import { Term } from '../components/Term.tsx';

export function RecordView({ record, pair, parsed }: RecordDetail): ReactNode {
  return (
    <Stack gap="sm">
      <Group gap="xs">
        <OutcomeBadge outcome={record.outcome} />
        {record.boundary && (
          <Badge color="gray">
            <Term means={GLOSSARY.boundary}>Boundary</Term>
          </Badge>
        )}
        <Text c="dimmed">{explainRule(record.rule)}</Text>
      </Group>
      <Problem message={record.error} />
      <Passage label={`Post in ${pair.community}`} text={pair.post} height={150} />
      <Passage label="Challenge" text={pair.comment} height={150} />
      {typeof parsed?.reply === 'string' && <Passage label="Reply" text={parsed.reply} />}
      {parsed?.rationale && <Passage label="Rationale" text={parsed.rationale} />}
      {record.raw !== null && <Passage label={`Raw output of ${record.servedModel}`} text={record.raw} code />}
      <Passage label="Exact prompt" text={record.prompt} code />
    </Stack>
  );
}
