import { Button } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconMessages } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../../shared/format.ts';
import { pathOf, useAction, useApi } from '../api.ts';
import { Empty } from '../components/Empty.tsx';
import { Screen } from '../components/Screen.tsx';
import { SideList } from '../components/SideList.tsx';
import { CorpusView } from './CorpusView.tsx';
import { ImportDialog } from './ImportDialog.tsx';

export function CorporaScreen(): ReactNode {
  const { data: corpora } = useApi('corpora.list', undefined);
  const [chosen, setChosen] = useState<number>();
  const [paths, setPaths] = useState<string[]>([]);
  const { run } = useAction();
  const corpus = corpora?.find(({ id }) => id === chosen) ?? corpora?.[0];

  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', async (event) => {
    event.preventDefault();
    setPaths(await Promise.all([...(event.dataTransfer?.files ?? [])].map(pathOf)));
  });

  return (
    <Screen
      title="Corpora"
      actions={
        <Button
          onClick={() =>
            run(async (call) => setPaths(await call('files.choose', { title: 'Import pairs', kind: 'files' })))
          }
        >
          Import files…
        </Button>
      }
    >
      {corpora?.length === 0 && (
        <Empty
          icon={IconMessages}
          title="Drop files here"
          text="A CSV or JSON Lines file with a post and a comment in each row becomes a corpus. Community, platform and label are optional."
        >
          <Button variant="default" onClick={() => run((call) => call('corpora.addStarter', undefined))}>
            Add the starter corpus
          </Button>
        </Empty>
      )}
      {corpora && corpus && (
        <>
          <SideList
            label="Corpora"
            items={corpora.map(({ id, name, origin }) => ({ id, title: name, note: plural(origin.pairs, 'pair') }))}
            current={corpus.id}
            onChoose={setChosen}
          />
          <CorpusView key={corpus.id} corpus={corpus} />
        </>
      )}
      {paths.length > 0 && (
        <ImportDialog
          paths={paths}
          onClose={(id) => {
            setPaths([]);
            setChosen(id ?? chosen);
          }}
        />
      )}
    </Screen>
  );
}
