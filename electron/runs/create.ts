import { InputError } from '../../shared/errors.ts';
import { callsPerPair, designOf } from '../../shared/experiments/design.ts';
import { formatCount } from '../../shared/format.ts';
import { drawSample } from '../../shared/sample.ts';
import { MAX_CALLS, type Study } from '../../shared/study.ts';
import { hashOf } from '../hash.ts';
import { corpusNamed } from '../store/corpora.ts';
import type { Db } from '../store/database.ts';
import { pairKeys } from '../store/pairs.ts';
import type { NewRun } from '../store/runs.ts';
import { fingerprintOf } from '../store/stacks.ts';

/** Works out a study's run without storing anything. */
export function planRun(db: Db, study: Study): NewRun & { calls: number } {
  const corpus = corpusNamed(db, study.corpus);
  const design = designOf(study);
  const pairIds = drawSample(pairKeys(db, corpus.id), study.sample).map(({ id }) => id);
  const calls = pairIds.length * study.stacks.length * callsPerPair(study, design);
  if (calls > MAX_CALLS)
    throw new InputError(
      `The study needs ${formatCount(calls)} calls, and the limit is ${formatCount(MAX_CALLS)}. Use a smaller sample.`,
    );
  const identity = hashOf({
    name: study.name,
    corpus: corpus.hash,
    sample: study.sample,
    replicates: study.replicates,
    // Labels are left out, so that rewording one in a later release does not pay for a run again.
    conditions: design.conditions.map(({ name, template, variables, system }) => ({
      name,
      template,
      variables,
      system,
    })),
    turns: design.turns,
    challenger: design.challenger && [
      design.challenger,
      study.challenger?.stack && fingerprintOf(study.challenger.stack),
    ],
    stacks: study.stacks.map((stack) => [stack.name, fingerprintOf(stack)]),
  });
  return { identity, study, design, corpusId: corpus.id, pairIds, calls };
}
