import { Button, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../shared/format.ts';
import type { StudyDraft } from '../../shared/study.ts';
import { useAction, useApi } from '../api.ts';
import { Passage } from '../components/Passage.tsx';
import { Problem } from '../components/Problem.tsx';
import { CostEstimate } from '../runs/CostEstimate.tsx';
import { startStudy } from '../runs/start.ts';

/** What a study will do, and the button that starts it. */
export function StudyPreview({ study }: { study: StudyDraft }): ReactNode {
  const { data: preview, error, isPlaceholderData } = useApi('studies.preview', study, { keep: true });
  const action = useAction({ inline: true });
  if (!preview || error) return <Problem message={error?.message} />;
  return (
    <Stack gap="sm">
      <div>
        <Title order={2}>
          {plural(preview.calls, 'call')} on {plural(preview.pairs, 'pair')}
        </Title>
        <Text c="dimmed">Hosts contacted: {preview.hosts.join(', ') || 'none'}</Text>
      </div>
      <CostEstimate study={study} />
      <Button
        size="sm"
        loading={action.busy}
        disabled={isPlaceholderData}
        onClick={() => action.run((call) => startStudy(call, study))}
      >
        {preview.run === null ? 'Run' : 'Run again'}
      </Button>
      <Problem message={action.error} />
      {preview.prompts.map(({ condition, label, prompt }) => (
        <Passage key={condition} label={`${label}: the first pair’s exact prompt`} text={prompt} code />
      ))}
    </Stack>
  );
}
