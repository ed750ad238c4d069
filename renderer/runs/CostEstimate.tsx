import type { ReactNode } from 'react';
import type { StudyDraft } from '../../shared/study.ts';

export function CostEstimate(_props: { study: StudyDraft }): ReactNode {
  return null;
}
