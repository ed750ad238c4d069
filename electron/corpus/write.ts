import { createHash } from 'node:crypto';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { Corpus, Pair } from '../../shared/pair.ts';
import { beginCorpus, corpusNamed, deleteCorpus, finishCorpus, listCorpora } from '../store/corpora.ts';
import { transact } from '../store/database.ts';
import { insertPair } from '../store/pairs.ts';
import type { Context } from '../workbench/context.ts';

const BATCH = 500;

export interface SourcedPair {
  where: string;
  pair: Pair;
}

/** A corpus's hash is the SHA-256 of these lines, in import order. */
export const hashLine = ({ id, platform, community, post, comment, label }: Pair): string =>
  `${JSON.stringify([id, platform, community, post, comment, label])}\n`;

/** Stores pairs as a corpus, in short transactions so that a run can write between them. A failure leaves nothing. */
export async function writeCorpus(
  { db, signal, progress }: Context,
  { name, files, modelWritten }: { name: string; files: string[]; modelWritten: boolean },
  pairs: AsyncIterable<SourcedPair> | Iterable<SourcedPair>,
): Promise<Corpus> {
  const id = beginCorpus(db, name);
  const hash = createHash('sha256');
  const batch: SourcedPair[] = [];
  let count = 0;
  const flush = (): void => {
    signal.throwIfAborted();
    transact(db, () => {
      for (const { where, pair } of batch.splice(0)) {
        if (!insertPair(db, id, pair))
          throw new InputError(`${where} repeats the id "${pair.id}". Each pair needs its own.`);
        hash.update(hashLine(pair));
        count++;
      }
    });
    progress({ task: `Imported ${plural(count, 'pair')}`, fraction: null });
  };
  try {
    for await (const pair of pairs) if (batch.push(pair) >= BATCH) flush();
    flush();
    if (count === 0) throw new InputError(`There are no pairs in ${files.join(', ')}.`);
    const digest = hash.digest('hex');
    const namesake = listCorpora(db).find((corpus) => corpus.name === name);
    if (namesake && namesake.hash !== digest)
      throw new InputError(`A different corpus is already named "${name}". Choose another name.`);
    // Importing the same pairs under the same name again changes nothing.
    if (namesake) deleteCorpus(db, id);
    else
      finishCorpus(db, id, digest, { pairs: count, posts: count, comments: count, skipped: {}, files, modelWritten });
    return corpusNamed(db, name);
  } catch (error) {
    deleteCorpus(db, id);
    throw error;
  }
}
