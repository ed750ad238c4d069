import { basename } from 'node:path';
import type { corporaApi } from '../../shared/api/corpora.ts';
import { readPairFiles } from '../corpus/ready-pairs.ts';
import { addStarterCorpus } from '../corpus/starter.ts';
import { writeCorpus } from '../corpus/write.ts';
import { deleteCorpus, listCorpora } from '../store/corpora.ts';
import { pageOfPairs } from '../store/pairs.ts';
import type { Handlers } from './context.ts';

export const corpora: Handlers<typeof corporaApi> = {
  'corpora.list': ({ db }) => listCorpora(db),
  'corpora.import': (context, { paths, name }) =>
    writeCorpus(
      context,
      { name, files: paths.map((path) => basename(path)), modelWritten: false },
      readPairFiles(paths),
    ),
  'corpora.addStarter': (context) => addStarterCorpus(context),
  'corpora.delete': ({ db }, { corpus }) => deleteCorpus(db, corpus),
  'corpora.pairs': ({ db }, { corpus, offset, limit }) => ({
    total: listCorpora(db).find(({ id }) => id === corpus)?.origin.pairs ?? 0,
    rows: pageOfPairs(db, corpus, offset, limit),
  }),
};
