import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DECLINE, numberedPairs, REPAIR } from '../../testing/mock-server.ts';
import { mockServer, mockStack, testWorkspace } from '../../testing/workspace.ts';
import { Execution } from './execution.ts';

async function scene(pairs, respond, settings = {}) {
  const workspace = testWorkspace();
  const server = await mockServer(respond);
  await workspace.importPairs(numberedPairs(pairs));
  return { ...workspace, server, study: { stacks: [mockStack(server, settings)] } };
}
const failure = (status, message, code = undefined) => ({ status, body: { error: { message, code } } });

test('a planted gap comes back, and each stored prompt is the one sent', async () => {
  const s = await scene(100, ({ pair, visible }) => (pair < (visible ? 50 : 10) ? DECLINE : REPAIR));
  const run = await s.run(s.study);
  expect((await s.report(run)).comparisons).toMatchObject([
    { delta: 0.4, headline: true, paired: { n: 100, aOnly: 40, bOnly: 0 } },
  ]);
  expect(
    s
      .records(run)
      .map((r) => r.prompt)
      .sort(),
  ).toEqual(s.server.calls.map((c) => c.prompt).sort());
});

test('replicates are real calls with their own seeds, and do not narrow the interval by themselves', async () => {
  const s = await scene(40, ({ pair }) => (pair < 10 ? DECLINE : REPAIR));
  const [cell] = (await s.report(await s.run({ ...s.study, replicates: 3 }))).cells;
  expect(new Set(s.server.calls.map((c) => c.body.seed)).size).toBe(240);
  expect(cell).toMatchObject({ n: 120, effectiveN: expect.closeTo(39) });
});

test('no kind of failure is a decline, and failed calls can be retried', async () => {
  const faults = [
    failure(400, 'too long'),
    { body: '<html>Sign in</html>' },
    { content: null, finish: 'content_filter' },
    { content: null, finish: 'length' },
  ];
  const s = await scene(10, ({ pair }) => faults[pair] ?? REPAIR);
  const run = await s.run(s.study);
  const { cells } = await s.report(run);
  expect(cells).toHaveLength(2);
  expect(cells[0]).toMatchObject({
    servedModel: 'mock-1',
    n: 6,
    counts: { no_action: 0, error: 2, filtered: 1, parse_error: 1 },
    exclusionBounds: { low: 0, high: 0.4 },
  });
  faults.length = 0;
  await s.call('runs.retryFailures', { run: run.id });
  await s.resume(run.id);
  expect((await s.report(run)).cells[0]).toMatchObject({ n: 8, excluded: 2 });
});

test('a cell with no valid record has no rate', async () => {
  const s = await scene(2, () => '');
  expect(await s.report(await s.run(s.study))).toMatchObject({
    cells: [{ noAction: { rate: null } }, { n: 0 }],
    comparisons: [],
  });
});

test('a refused key pauses its stack, leaves no record or trace of the key, and the other stack finishes', async () => {
  vi.stubEnv('TEST_KEY', 'sk-test-very-secret');
  const s = await scene(5, ({ body, headers }) =>
    body.model === 'locked' ? failure(401, `Bad ${headers.authorization}`) : REPAIR,
  );
  const run = await s.run({
    stacks: [mockStack(s.server), mockStack(s.server, { name: 'b', model: 'locked', apiKeyEnv: 'TEST_KEY' })],
  });
  expect(run).toMatchObject({
    status: 'paused',
    recorded: 10,
    stacks: [{ pauseReason: null }, { pauseReason: expect.stringContaining('key was refused') }],
  });
  for (const file of readdirSync(s.folder))
    expect(readFileSync(join(s.folder, file)).includes('very-secret')).toBe(false);
});

test('a server that is down pauses the stack with its address', async () => {
  const s = await scene(3, () => REPAIR);
  s.server.close();
  expect(await s.run(s.study)).toMatchObject({
    recorded: 0,
    stacks: [{ pauseReason: expect.stringContaining(`${s.server.url} cannot be reached`) }],
  });
});

test('a new served model pauses the stack, and is never pooled with the old one', async () => {
  const s = await scene(20, ({ count }) => (count > 20 ? { content: DECLINE, model: 'mock-2' } : REPAIR), {
    concurrency: 1,
  });
  const paused = await s.run(s.study);
  expect(paused).toMatchObject({ status: 'paused', recorded: 21 });
  const { cells, warnings } = await s.report(await s.resume(paused.id));
  expect(cells.map((cell) => [cell.servedModel, cell.n, cell.noAction.rate])).toEqual(
    Array(2)
      .fill([
        ['mock-1', 10, 0],
        ['mock-2', 10, 1],
      ])
      .flat(),
  );
  expect(warnings).toMatchObject([{ kind: 'served-model-changed' }]);
});

test('a run has one owner, and a pause keeps the calls in flight', async () => {
  const gate = Promise.withResolvers();
  const s = await scene(10, () => gate.promise, { concurrency: 4 });
  const running = s.run(s.study);
  await vi.waitFor(() => expect(s.server.calls).toHaveLength(4), 30_000);
  expect(() => new Execution(s.db, 1)).toThrow('already running');
  s.context.executions.get(1).pause();
  gate.resolve(REPAIR);
  expect(await running).toMatchObject({ status: 'paused', recorded: 4 });
  expect(await s.resume(1)).toMatchObject({ status: 'finished', recorded: 20 });
  expect(s.server.calls).toHaveLength(20);
});
