import type { ReviewData } from '../../shared/review/index.ts';
import type { Run } from '../../shared/run.ts';
import type { Db } from './database.ts';

export const loadReviewData = (_db: Db, _run: Run): ReviewData => ({});
