import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../shared/errors.ts';
import type { RunActivity, RunStatus } from '../../shared/run.ts';
import { type Db, transact } from '../store/database.ts';
import { tryLock } from '../store/lock.ts';
import { getRun, runLock, setPauseReason, setRunStatus } from '../store/runs.ts';
import { Lane } from './lane.ts';

/** How many pairs a fast stack may get ahead of a slow one, so that time is no confound between them. */
const MAX_LEAD = 200;
const PACE_CHECK_MS = 50;

export interface ExecutionOptions {
  acceptNewModels?: boolean;
}

/** A run while this process owns it. */
export class Execution {
  readonly done: Promise<RunStatus>;
  /** The run's records so far, without a query. */
  recorded: number;
  readonly #lanes: Lane[];
  #first: { time: number; recorded: number } | null = null;
  #cancelled = false;

  constructor(db: Db, runId: number, { acceptNewModels = false }: ExecutionOptions = {}) {
    const run = getRun(db, runId);
    this.recorded = run.recorded;
    const release = tryLock(db, runLock(runId));
    if (!release) throw new InputError(`Run ${runId} is already running in another window or command.`);
    const settle = (status: RunStatus): RunStatus =>
      transact(db, () => {
        for (const [position, lane] of this.#lanes.entries())
          setPauseReason(db, runId, position, status === 'paused' ? lane.pauseReason : null);
        setRunStatus(db, runId, status);
        return status;
      });
    try {
      const hooks = { acceptNewModels, pace: this.#pace.bind(this), onRecord: this.#count.bind(this) };
      this.#lanes = run.stacks.map((_, position) => new Lane(db, run, position, hooks));
      settle('running');
    } catch (error) {
      release();
      throw error;
    }
    const work = this.#lanes.map(async (lane, position) => {
      await lane.run();
      // Shown at once, while the other stacks go on.
      if (lane.pauseReason) setPauseReason(db, runId, position, lane.pauseReason);
    });
    this.done = Promise.allSettled(work)
      .then(() =>
        settle(
          this.#cancelled
            ? 'cancelled'
            : this.#lanes.every((lane) => lane.complete && !lane.pauseReason)
              ? 'finished'
              : 'paused',
        ),
      )
      .finally(release);
  }

  #count(): void {
    this.recorded++;
    this.#first ??= { time: performance.now(), recorded: this.recorded };
  }

  #isAhead(lane: Lane, slot: number): boolean {
    const lead = Math.max(MAX_LEAD, lane.stack.concurrency);
    return (
      !lane.stopped && this.#lanes.some((other) => other.slot !== null && !other.stopped && slot - other.slot > lead)
    );
  }

  #pace(lane: Lane, slot: number): Promise<void> | undefined {
    const wait = async (): Promise<void> => {
      while (this.#isAhead(lane, slot)) await sleep(PACE_CHECK_MS);
    };
    return this.#isAhead(lane, slot) ? wait() : undefined;
  }

  get activity(): RunActivity {
    const first = this.#first;
    return {
      callsPerSecond:
        first && this.recorded > first.recorded
          ? ((this.recorded - first.recorded) * 1000) / (performance.now() - first.time)
          : null,
      stacks: this.#lanes.map((lane) => lane.activity),
    };
  }

  /** Lets the calls in flight finish. */
  pause(): void {
    for (const lane of this.#lanes) lane.stop();
  }

  /** Drops the calls in flight, and leaves the run paused. */
  interrupt(): void {
    for (const lane of this.#lanes) lane.abort();
  }

  cancel(): void {
    this.#cancelled = true;
    this.interrupt();
  }
}
