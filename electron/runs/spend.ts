import { InputError } from '../../shared/errors.ts';
import { type Cost, dollarsFor, formatDollars, priceOf } from '../../shared/prices.ts';
import type { Run } from '../../shared/run.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { sum } from '../../shared/stats/proportion.ts';
import type { Study } from '../../shared/study.ts';
import type { Db } from '../store/database.ts';
import type { NewRecord } from '../store/records.ts';
import { usageOf } from '../store/usage.ts';
import { readPrices } from './price-table.ts';

export function spendOf(db: Db, run: Run): Cost[] {
  const [usage, prices] = [usageOf(db, run.id), readPrices()];
  return run.study.stacks.map((stack, position) => {
    const { input = 0, output = 0, unreported = 0 } = usage.get(position) ?? {};
    const price = priceOf(stack, prices);
    const known = price && (unreported === 0 || price.input + price.output === 0);
    return { stack: stack.name, input, output, dollars: known ? dollarsFor({ input, output }, price) : null };
  });
}

/** A cap that cannot be measured would only look like protection. */
export function checkCap({ spendingCap, stacks }: Study): void {
  const prices = spendingCap === undefined ? null : readPrices();
  const unpriced = prices && stacks.find((stack) => !priceOf(stack, prices));
  if (unpriced)
    throw new InputError(
      `The spending cap needs a price for ${unpriced.model}. Add one in Settings, or remove the cap.`,
    );
}

/** Follows what a capped run spends. */
export class Budget {
  readonly #cap: number;
  readonly #prices = readPrices();
  #spent: number;

  constructor(db: Db, run: Run, cap: number) {
    this.#cap = cap;
    this.#spent = sum(spendOf(db, run), ({ input, output, stack }) => {
      const price = priceOf(run.study.stacks.find(({ name }) => name === stack) as Stack, this.#prices);
      return price ? dollarsFor({ input, output }, price) : 0;
    });
  }

  /** Why the stack must pause after this record, if it must. A stack that costs nothing never does. */
  charge(stack: Stack, record?: NewRecord): string | null {
    const price = priceOf(stack, this.#prices);
    if (!price || price.input + price.output === 0) return null;
    if (record?.raw && record.inputTokens === null)
      return 'The server reports no token counts, so the spending cap cannot be kept. Remove the cap to go on.';
    this.#spent += dollarsFor({ input: record?.inputTokens ?? 0, output: record?.outputTokens ?? 0 }, price);
    return this.#spent >= this.#cap
      ? `The spending cap of ${formatDollars(this.#cap)} is reached. Raise it, then resume.`
      : null;
  }
}
