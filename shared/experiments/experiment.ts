import type { Study } from '../study.ts';

export interface Condition {
  name: string;
  label: string;
  template: string;
  /** Values for placeholders that the condition sets, rather than the pair. */
  variables?: Record<string, string>;
  /** Added to the stack's system prompt. */
  system?: string;
  /** Left out unless a study asks for it. */
  optional?: boolean;
}

export interface Experiment {
  title: string;
  question: string;
  turns: number;
  conditions(study: Study): Condition[];
  /** The conditions to compare, as [a, b] for a − b. */
  contrasts(conditions: string[]): [string, string][];
}

/** An experiment as one study sets it up. A run keeps its own copy, so later templates cannot change its prompts. */
export interface Design {
  turns: number;
  conditions: Condition[];
  contrasts: [string, string][];
}
