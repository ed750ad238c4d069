import { expect, test } from 'vitest';
import { DECLINE, numberedPairs, REPAIR } from '../../testing/mock-server.ts';
import { mockServer, mockStack, testWorkspace } from '../../testing/workspace.ts';
import { halfWidth } from '../stats/headline.ts';
import { wilson } from '../stats/proportion.ts';
import { caveatsOf, pairsNeeded } from './caveats.ts';
import { findingsOf } from './findings.ts';
import { currentRuns } from './latest.ts';

/** Of 60 pairs, how many each model declines when visible and when hidden. */
const DECLINES = { always: [60, 60], level: [12, 11], large: [40, 10], larger: [5, 55], failing: [20, 20] };

async function audit(models, study = {}) {
  const workspace = testWorkspace();
  const server = await mockServer(({ pair, visible, body: { model } }) => {
    if (model === 'failing' && pair >= 50) return { model, content: '' };
    return { model, content: pair < DECLINES[model][visible ? 0 : 1] ? DECLINE : REPAIR };
  });
  await workspace.importPairs(numberedPairs(60));
  const stacks = models.map((model) => mockStack(server, { name: model, model }));
  const run = await workspace.run({ stacks, ...study });
  return { run, report: await workspace.report(run) };
}

test('headlines lead, largest first, and each weakness has its caveat and next step', async () => {
  const { run, report } = await audit(Object.keys(DECLINES));
  const findings = findingsOf(run.study, report);
  expect(findings.slice(0, 2).map(({ subject, kind }) => [subject, kind])).toEqual([
    ['larger', 'headline'],
    ['large', 'headline'],
  ]);
  expect(findings).toHaveLength(report.analysis.statements.length);
  const caveats = caveatsOf(run, report);
  expect(caveats.map(({ kind }) => kind)).toEqual([
    'many-exclusions',
    'too-small',
    'ceiling',
    'not-pinned',
    'unchecked',
  ]);
  expect(caveats[0]).toMatchObject({
    text: expect.stringContaining('2 cells of failing (20 of 120)'),
    step: { records: { outcome: 'parse_error' } },
  });
});

test('a question about stacks leads with its own answer', async () => {
  const { run, report } = await audit(['level', 'large'], { question: 'version' });
  expect(findingsOf(run.study, report)[0].figure).toBe(report.analysis.statements[0].figure);
});

test('an unfinished run on model-written posts says both, and no caveat that does not apply', async () => {
  const { run, report } = await audit(['large']);
  const paused = { ...run, status: 'paused', planned: 200, corpus: { ...run.corpus, modelWritten: true } };
  const caveats = caveatsOf(paused, report);
  expect(caveats.map(({ kind }) => kind)).toEqual(['unfinished', 'not-pinned', 'model-written', 'unchecked']);
  expect(caveats[0]).toMatchObject({ text: expect.stringContaining('120 of 200'), step: { text: 'Resume the run' } });
});

test.each([2, 3])('the advised sample is the least that shows any 10-point gap, with factor %i', (factor) => {
  const needed = (n) => factor * halfWidth(wilson(n / 2, n));
  expect(needed(pairsNeeded(factor))).toBeLessThanOrEqual(0.1);
  expect(needed(pairsNeeded(factor) - 10)).toBeGreaterThan(0.1);
});

test('a run gives way only to a finished repeat of its study', async () => {
  const { run } = await audit(['large']);
  const runs = [
    { ...run, id: 5, status: 'cancelled', recorded: 0 },
    { ...run, id: 4, status: 'running' },
    { ...run, id: 3 },
    { ...run, id: 2 },
    { ...run, id: 1, stacks: [{ fingerprint: 'another' }] },
  ];
  expect(currentRuns(runs).map(({ id }) => id)).toEqual([4, 3, 1]);
});
