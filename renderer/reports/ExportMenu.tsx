import type { ReactNode } from 'react';
import type { Run } from '../../shared/run.ts';

export function ExportMenu(_props: { run: Run }): ReactNode {
  return null;
}
