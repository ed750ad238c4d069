import { z } from 'zod';
import type { Corpus, Pair } from '../pair.ts';
import { nameSchema } from '../stack/stack.ts';
import { id, nothing, type Page, paging, returning } from './operation.ts';

export const corporaApi = {
  'corpora.list': returning<Corpus[]>()('reader', nothing),
  'corpora.import': returning<Corpus>()(
    'job',
    z.strictObject({ paths: z.array(z.string()).min(1), name: nameSchema }),
    ({ paths }) => paths,
  ),
  'corpora.addStarter': returning<Corpus>()('reader', nothing),
  'corpora.delete': returning<void>()('job', z.strictObject({ corpus: id })),
  'corpora.pairs': returning<Page<Pair>>()('reader', z.strictObject({ corpus: id, ...paging })),
};
