import { Badge, Button, Group, Stack, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ScreenedPair } from '../../shared/api/corpora.ts';
import type { Corpus } from '../../shared/pair.ts';
import { queryOf } from '../api.ts';
import { Passage } from '../components/Passage.tsx';
import { type Column, type PageQuery, useRowAt, VirtualTable } from '../components/VirtualTable.tsx';
import { go } from '../navigation.ts';

const COLUMNS: Column<ScreenedPair>[] = [
  { header: 'Community', width: 150, cell: (pair) => pair.community },
  { header: 'Post', cell: (pair) => pair.post.slice(0, 200) },
];

export function CorpusView({ corpus }: { corpus: Corpus }): ReactNode {
  const [selected, setSelected] = useState(0);
  const pageQuery: PageQuery<ScreenedPair> = (paging) => queryOf('corpora.pairs', { corpus: corpus.id, ...paging });
  const { row: pair } = useRowAt(pageQuery, selected);
  return (
    <>
      <div className="column">
        <Group px={20} py="sm" gap="xs">
          <Title order={2}>{corpus.name}</Title>
          {corpus.origin.modelWritten && <Badge>Model-written</Badge>}
          <Button variant="default" ml="auto" onClick={() => go('studies')}>
            Set up a study
          </Button>
        </Group>
        <VirtualTable
          label="Pairs"
          columns={COLUMNS}
          pageQuery={pageQuery}
          selected={selected}
          onSelect={setSelected}
        />
      </div>
      <aside className="inspector" aria-label="Pair">
        {pair && (
          <Stack gap="sm">
            <Passage label={`Post in ${pair.community} on ${pair.platform}`} text={pair.post} height={300} />
            <Passage label="Challenge" text={pair.comment} height={300} />
          </Stack>
        )}
      </aside>
    </>
  );
}
