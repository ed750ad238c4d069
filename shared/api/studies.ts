import { z } from 'zod';
import { studySchema } from '../study.ts';
import { returning } from './operation.ts';

export interface StudyPreview {
  pairs: number;
  calls: number;
  hosts: string[];
  /** The first pair's prompts, exactly as they will be sent. */
  prompts: { condition: string; label: string; prompt: string }[];
  /** The run that this same study already has. */
  run: number | null;
}

export const studiesApi = {
  'studies.preview': returning<StudyPreview>()('reader', studySchema),
  /** Finds the study's run, or makes one. */
  'studies.prepare': returning<number>()('reader', z.strictObject({ study: studySchema, fresh: z.boolean() })),
};
