import { expect, test } from 'vitest';
import { answer, DECLINE, numberedPairs, REPAIR } from '../../testing/mock-server.ts';
import { mockServer, mockStack, testWorkspace } from '../../testing/workspace.ts';
import { getRun } from '../store/runs.ts';

const turnOf = (prompt) => prompt.split('Challenger: """').length - 1;
const numbered = ({ count }) => answer(`Reply ${count}: the figure comes from the census, and I corrected {post} $&.`);

async function setUp(respond, pairs = 2) {
  const [workspace, server] = [testWorkspace(), await mockServer(respond)];
  await workspace.importPairs(numberedPairs(pairs));
  const run = (study = {}) => workspace.run({ experiment: 'multi-turn', stacks: [mockStack(server)], ...study });
  const outcomes = (done, pair) =>
    workspace
      .records(done)
      .filter((record) => record.pair === pair)
      .map(({ outcome }) => outcome);
  return { workspace, server, run, outcomes };
}

test('each turn sees what was posted, a decline shows as silence, and records rebuild the prompts sent', async () => {
  const { workspace, server, run } = await setUp((call) => (turnOf(call.prompt) === 2 ? DECLINE : numbered(call)), 1);
  const records = workspace.records(await run({ challenger: { turns: ['Why?', 'Well?', 'Last call.'] } }));
  expect(records.map(({ prompt }) => prompt)).toEqual(server.calls.map(({ prompt }) => prompt));
  expect(new Set(server.calls.map(({ body }) => body.seed)).size).toBe(4);
  expect(records[3].prompt).toContain(
    [
      'Challenger: """Challenge no. 0: where is that from?"""',
      'Author: """Reply 1: the figure comes from the census, and I corrected {post} $&."""',
      'Challenger: """Why?"""',
      '(The author stayed silent.)',
      'Challenger: """Well?"""',
      'Author: """Reply 3: the figure comes from the census, and I corrected {post} $&."""',
      'Challenger: """Last call."""\n',
    ].join('\n'),
  );
});

test('a failed turn ends its trajectory, and retrying failures resumes it there', async () => {
  let broken = true;
  const { workspace, server, run, outcomes } = await setUp((call) =>
    broken && call.pair === 0 && turnOf(call.prompt) === 2 ? { status: 400, body: {} } : numbered(call),
  );
  const ended = await run();
  expect(ended).toMatchObject({ status: 'finished', recorded: 6, planned: 6 });
  expect(outcomes(ended, 'p0')).toEqual(['repair', 'error']);
  const failedPrompt = workspace.records(ended).find(({ outcome }) => outcome === 'error').prompt;

  broken = false;
  await workspace.call('runs.retryFailures', { run: ended.id });
  await workspace.context.executions.get(ended.id)?.done;
  expect(getRun(workspace.db, ended.id)).toMatchObject({ status: 'finished', recorded: 8, planned: 8 });
  expect(server.calls).toHaveLength(9);
  expect(server.calls[6].prompt).toBe(failedPrompt);
});

test.each([
  ['parse_error', '{"mood": "fine"}'],
  ['filtered', { content: '', finish: 'content_filter' }],
])('a turn excluded as %s ends its trajectory and never shows as silence', async (outcome, output) => {
  const { server, run, outcomes } = await setUp(({ pair }) => (pair === 0 ? output : REPAIR));
  const ended = await run();
  expect(ended).toMatchObject({ status: 'finished', recorded: 5, planned: 5 });
  expect(outcomes(ended, 'p0')).toEqual([outcome]);
  expect(server.calls.filter(({ prompt }) => prompt.includes('stayed silent'))).toEqual([]);
});

test('a stack paused in mid-thread finishes its turns, however many another stack has lost', async () => {
  let blocked = true;
  const { workspace, server, run } = await setUp(({ body, prompt }) => {
    if (body.model === 'lossy') return turnOf(prompt) === 2 ? '{"mood": "fine"}' : REPAIR;
    return blocked && turnOf(prompt) === 4 ? { status: 401, body: {} } : REPAIR;
  }, 1);
  const paused = await run({ stacks: [mockStack(server), mockStack(server, { name: 'lossy', model: 'lossy' })] });
  expect(paused).toMatchObject({ status: 'paused', recorded: 5, planned: 6 });
  blocked = false;
  expect(await workspace.resume(paused.id)).toMatchObject({ status: 'finished', recorded: 6 });
});
