import { EXPERIMENTS } from '../experiments/index.ts';
import type { StackQuestion, Study } from '../study.ts';

const OF_STACKS: Record<StackQuestion, string> = {
  version: 'Did a new version change it?',
  scaffolding: 'Does the scaffolding change it?',
  waterfall: 'Which setting moves it?',
};

export const questionOf = ({ question, experiment }: Study): string =>
  question ? OF_STACKS[question] : EXPERIMENTS[experiment].question;
