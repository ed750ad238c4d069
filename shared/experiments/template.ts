import type { Pair } from '../pair.ts';
import type { Condition } from './experiment.ts';

// A JSON example in a template has a quote after its brace, so it is no placeholder.
const PLACEHOLDER = /\{([A-Za-z_]\w*)\}/g;
const PAIR_PLACEHOLDERS = ['platform', 'community', 'post', 'comment'] as const;
export type PairText = Pick<Pair, (typeof PAIR_PLACEHOLDERS)[number]>;

export const placeholdersIn = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name);

export const knownPlaceholders = (condition: Condition): string[] => [
  ...PAIR_PLACEHOLDERS,
  ...Object.keys(condition.variables ?? {}),
];

/** Fills a template in one pass, so that nothing in forum text is read as a placeholder. */
export function renderPrompt(condition: Condition, pair: PairText, thread?: Record<string, string> | null): string {
  const { platform, community, post, comment } = pair;
  const values: Record<string, string> = { platform, community, post, comment, ...condition.variables, ...thread };
  return condition.template.replace(PLACEHOLDER, (whole, name: string) => values[name] ?? whole);
}
