import type { ReactNode } from 'react';
import type { Run } from '../../shared/run.ts';

export function LabelSource({ children }: { run: Run; children: ReactNode }): ReactNode {
  return children;
}
