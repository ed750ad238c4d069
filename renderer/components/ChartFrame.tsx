import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';

/** Gives a chart the width that is free for it. `name` is what the chart is called outside the app. */
export function ChartFrame({ name, children }: { name: string; children(width: number): ReactNode }): ReactNode {
  const { ref, width } = useElementSize();
  return (
    <figure ref={ref} aria-label={name} style={{ margin: 0, overflow: 'hidden' }}>
      {width > 0 && children(Math.floor(width))}
    </figure>
  );
}
