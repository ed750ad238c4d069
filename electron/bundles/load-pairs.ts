import { createHash } from 'node:crypto';
import { FILES, pairLineSchema, type RunFile } from '../../shared/bundles/format.ts';
import { InputError } from '../../shared/errors.ts';
import type { Corpus } from '../../shared/pair.ts';
import { hashLine, type SourcedPair, writeCorpus } from '../corpus/write.ts';
import { listCorpora } from '../store/corpora.ts';
import { pairById, pairKeys } from '../store/pairs.ts';
import type { Context } from '../workbench/context.ts';
import { readLines, type Source } from './source.ts';

async function* pairsOf(source: Source): AsyncGenerator<SourcedPair> {
  for await (const { where, line } of readLines(source, FILES.pairs, pairLineSchema)) yield { where, pair: line };
}

/** The original corpus if this workspace has it, and otherwise a corpus of the sampled pairs alone. */
export async function corpusFor(context: Context, source: Source, { corpus }: RunFile): Promise<Corpus> {
  const hash = createHash('sha256');
  for await (const { pair } of pairsOf(source)) hash.update(hashLine(pair));
  const corpora = listCorpora(context.db);
  const known = [corpus.hash, hash.digest('hex')].map((digest) => corpora.find((each) => each.hash === digest));
  const base = `${corpus.name.slice(0, 160)} (sample from a bundle)`;
  let name = base;
  for (let copy = 2; corpora.some((each) => each.name === name); copy++) name = `${base} ${copy}`;
  const origin = {
    name,
    files: [FILES.pairs],
    modelWritten: corpus.modelWritten,
    parent: { name: corpus.name, hash: corpus.hash },
  };
  return known[0] ?? known[1] ?? writeCorpus(context, origin, pairsOf(source));
}

/** The workspace's id for each of the bundle's pairs, in the run's order. */
export async function matchPairs(
  { db, signal }: Context,
  source: Source,
  corpus: Corpus,
): Promise<Map<string, number>> {
  const ids = new Map(pairKeys(db, corpus.id).map(({ key, id }) => [key, id]));
  const sample = new Map<string, number>();
  for await (const { where, pair } of pairsOf(source)) {
    signal.throwIfAborted();
    const id = ids.get(pair.id);
    if (id === undefined || hashLine(pairById(db, id)) !== hashLine(pair))
      throw new InputError(`${where} is not a pair of "${corpus.name}", although the bundle gives that corpus’s hash.`);
    sample.set(pair.id, id);
  }
  return sample;
}
