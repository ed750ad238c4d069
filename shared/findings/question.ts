import { EXPERIMENTS } from '../experiments/index.ts';
import type { Study } from '../study.ts';

export const questionOf = (study: Study): string => EXPERIMENTS[study.experiment].question;
