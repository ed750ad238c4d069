// Answers arrive in waves, and a resumed run passes over its records without waiting. Neither may hold up the window.
const SLICE_MS = 8;
const WOKEN_A_SLICE = 8;

const waiting: (() => void)[] = [];
let sliceEnd: number | null = null;

function beginSlice(): void {
  sliceEnd = performance.now() + SLICE_MS;
  setImmediate(() => {
    sliceEnd = null;
    if (waiting.length > 0) beginSlice();
    for (const wake of waiting.splice(0, WOKEN_A_SLICE)) wake();
  });
}

/** Lets the event loop turn first if runs have used up their share of this turn. */
export function awaitSlice(): Promise<void> | undefined {
  if (sliceEnd === null) beginSlice();
  else if (performance.now() > sliceEnd) return new Promise((wake) => waiting.push(wake));
  return undefined;
}
