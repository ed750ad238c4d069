import type { ReactNode } from 'react';
import type { Run } from '../../shared/run.ts';

export function ExtendRun(_props: { run: Run }): ReactNode {
  return null;
}
