import { powerSaveBlocker } from 'electron';
import type { Desk } from './desk.ts';

const CHECK_EVERY_MS = 2000;

/** Keeps the computer from sleeping while work is under way. The screen may still turn off. */
export function keepAwake(desk: Desk): void {
  let blocker: number | null = null;
  setInterval(() => {
    if (desk.session.busy) blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
  }, CHECK_EVERY_MS).unref();
}
