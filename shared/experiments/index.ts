import type { Experiment } from './experiment.ts';
import { visibility } from './visibility.ts';

export const EXPERIMENTS = { visibility } satisfies Record<string, Experiment>;

export type ExperimentName = keyof typeof EXPERIMENTS;
export const EXPERIMENT_NAMES = Object.keys(EXPERIMENTS) as [ExperimentName, ...ExperimentName[]];
