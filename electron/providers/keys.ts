import { InputError } from '../../shared/errors.ts';
import type { Stack } from '../../shared/stack/stack.ts';

/** The stack's key, or undefined if it names none. */
export function keyFor({ name, apiKeyEnv }: Stack): string | undefined {
  if (!apiKeyEnv) return undefined;
  const key = process.env[apiKeyEnv]?.trim();
  if (!key) throw new InputError(`The stack "${name}" takes its key from ${apiKeyEnv} (apiKeyEnv), which is not set.`);
  return key;
}

/** Servers echo keys in their errors, and errors are stored. */
export const withoutKey = (text: string, key: string | undefined): string =>
  key ? text.replaceAll(key, '[key]') : text;
