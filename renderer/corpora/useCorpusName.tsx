import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api.ts';

/** A new corpus's name. A taken one is caught here, not at the end of a long import. */
export function useCorpusName(suggestion: string): { name: string; valid: boolean; input: ReactNode } {
  const [typed, setTyped] = useState<string>();
  const { data } = useApi('corpora.list', undefined);
  const taken = new Set(data?.map(({ name }) => name));
  let free = suggestion.slice(0, 80);
  for (let copy = 2; taken.has(free); copy++) free = `${suggestion.slice(0, 80)} ${copy}`;
  const name = typed ?? free;
  const isTaken = taken.has(name.trim());
  return {
    name,
    valid: name.trim() !== '' && !isTaken,
    input: (
      <TextInput
        label="Corpus name"
        data-autofocus
        value={name}
        error={isTaken && 'Another corpus has this name.'}
        onChange={({ target }) => setTyped(target.value)}
      />
    ),
  };
}
