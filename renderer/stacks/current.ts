import type { SavedStack } from '../../shared/stack/stack.ts';
import { useApi } from '../api.ts';

/** The current version of each stack, by name. */
export function useCurrentStacks(): SavedStack[] | undefined {
  const { data } = useApi('stacks.list', undefined);
  return data
    ?.filter((saved) => data.find(({ stack }) => stack.name === saved.stack.name) === saved)
    .sort((a, b) => a.stack.name.localeCompare(b.stack.name));
}
