import { renderPrompt } from '../../shared/experiments/template.ts';
import type { Run } from '../../shared/run.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import type { CallRequest } from '../providers/provider.ts';
import type { Db } from '../store/database.ts';
import { pairInSlot } from '../store/pairs.ts';
import { type NewRecord, storedTurn } from '../store/records.ts';
import { callSeed, type Trajectory } from './plan.ts';

/** Makes one turn's call and stores its record. Null if the stack stopped first. */
export type TakeTurn = (
  turn: number,
  thread: NewRecord['thread'],
  request: Omit<CallRequest, 'signal'>,
) => Promise<NewRecord | null>;

/** Makes those of a trajectory's calls that have no record yet. */
export async function followTrajectory(
  db: Db,
  run: Run,
  stack: Stack,
  trajectory: Trajectory,
  takeTurn: TakeTurn,
): Promise<void> {
  if (storedTurn(db, run.id, trajectory.firstCall)) return;
  const { condition, slot } = trajectory;
  const pair = pairInSlot(db, run.id, slot);
  await takeTurn(1, null, {
    system: [stack.systemPrompt, condition.system].filter(Boolean).join('\n\n') || undefined,
    prompt: renderPrompt(condition, pair),
    seed: typeof stack.seed === 'number' ? callSeed(stack.seed, pair.id, trajectory, 1) : undefined,
  });
}
