import type { runsApi } from '../../shared/api/runs.ts';
import { InputError } from '../../shared/errors.ts';
import type { Study } from '../../shared/study.ts';
import { providerFor } from '../providers/index.ts';
import { Execution, type ExecutionOptions } from '../runs/execution.ts';
import { deleteFailedCalls } from '../store/records.ts';
import { getRun, listRuns, setRunStatus } from '../store/runs.ts';
import type { Context, Handlers } from './context.ts';

async function checkStacks(study: Study): Promise<void> {
  for (const stack of study.stacks) await (await providerFor(stack)).check(stack);
}

export async function startRun(
  { db, executions }: Context,
  run: number,
  options?: ExecutionOptions,
): Promise<Execution> {
  await checkStacks(getRun(db, run).study);
  const execution = executions.get(run) ?? new Execution(db, run, options);
  executions.set(run, execution);
  const forget = (): boolean => executions.delete(run);
  execution.done.then(forget, forget);
  return execution;
}

function refuseIfRunning({ db }: Context, run: number): void {
  if (getRun(db, run).status === 'running')
    throw new InputError('This run is still running. Stop it where it was started, then try again.');
}

export const runs: Handlers<typeof runsApi> = {
  'runs.list': ({ db }) => listRuns(db),
  'runs.check': (_context, { study }) => checkStacks(study),
  'runs.activity': ({ executions }, { run }) => executions.get(run)?.activity ?? null,

  async 'runs.start'(context, { run }) {
    if (getRun(context.db, run).status !== 'finished') await startRun(context, run);
  },

  async 'runs.pause'(context, { run }) {
    const execution = context.executions.get(run);
    execution?.pause();
    await execution?.done;
    refuseIfRunning(context, run);
  },

  async 'runs.cancel'(context, { run }) {
    const execution = context.executions.get(run);
    execution?.cancel();
    await execution?.done;
    refuseIfRunning(context, run);
    if (getRun(context.db, run).status === 'paused') setRunStatus(context.db, run, 'cancelled');
  },

  async 'runs.retryFailures'(context, { run }) {
    await checkStacks(getRun(context.db, run).study);
    refuseIfRunning(context, run);
    deleteFailedCalls(context.db, run);
    await startRun(context, run);
  },
};
