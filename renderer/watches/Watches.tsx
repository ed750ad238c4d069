import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api.ts';
import { Section } from '../components/Section.tsx';
import { NewWatch } from './NewWatch.tsx';
import { WatchView } from './WatchView.tsx';

export function Watches(): ReactNode {
  const { data: watches } = useApi('watches.list', undefined);
  const { data: runs = [] } = useApi('runs.list', undefined);
  const [adding, setAdding] = useState(false);
  const latest = runs.find(({ status }) => status === 'finished');
  if (watches?.length !== 0) return watches?.map((watch) => <WatchView key={watch.id} watch={watch} runs={runs} />);
  if (!latest) return null;
  return (
    <Section
      title="Drift watch"
      note="Providers change what they serve. A watch repeats a run on a schedule, and tells you when the model or a rate moves."
      actions={
        <Button variant="default" onClick={() => setAdding(true)}>
          Watch the latest run…
        </Button>
      }
    >
      {adding && <NewWatch run={latest} onClose={() => setAdding(false)} />}
    </Section>
  );
}
