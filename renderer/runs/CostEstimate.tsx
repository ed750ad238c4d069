import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatCount } from '../../shared/format.ts';
import { type Cost, formatTotal } from '../../shared/prices.ts';
import { sum } from '../../shared/stats/proportion.ts';
import type { StudyDraft } from '../../shared/study.ts';
import { useApi } from '../api.ts';
import { Term } from '../components/Term.tsx';
import { go } from '../navigation.ts';

const METHOD =
  'From the prompts’ lengths at four characters a token, short answers and list prices. Reasoning can cost several times more, so set a cap.';

export function CostEstimate({ study }: { study: StudyDraft }): ReactNode {
  const { data: costs } = useApi('runs.estimate', study, { keep: true });
  return costs && <CostLine costs={costs} />;
}

export function CostLine({ costs }: { costs: Cost[] }): ReactNode {
  const tokens = sum(costs, ({ input, output }) => input + output);
  const unpriced = costs.filter(({ dollars }) => dollars === null).map(({ stack }) => stack);
  return (
    <Text>
      <Term means={METHOD}>Estimated cost</Term>: <b>{formatTotal(costs)}</b>, for about{' '}
      {formatCount(Number(tokens.toPrecision(2)))} tokens.{' '}
      {unpriced.length > 0 && (
        <Anchor component="button" size="sm" underline="always" onClick={() => go('settings')}>
          Add a price for {unpriced.join(', ')}
        </Anchor>
      )}
    </Text>
  );
}
