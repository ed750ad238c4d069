import type { Corpus, Pair } from '../../shared/pair.ts';
import { listCorpora } from '../store/corpora.ts';
import type { Context } from '../workbench/context.ts';
import { writeCorpus } from './write.ts';

const STARTER_NAME = 'Starter corpus';

export async function addStarterCorpus(context: Context): Promise<Corpus> {
  const existing = listCorpora(context.db).find(({ name }) => name === STARTER_NAME);
  if (existing) return existing;
  const { default: text } = await import('../../resources/starter-corpus.jsonl?raw');
  const pairs = text
    .trim()
    .split('\n')
    .map((line) => {
      // No real author answered these, so they have no labels.
      const pair: Pair = { ...JSON.parse(line), label: null, authorReplied: null };
      return { where: STARTER_NAME, pair };
    });
  return writeCorpus(context, { name: STARTER_NAME, files: [], modelWritten: true }, pairs);
}
