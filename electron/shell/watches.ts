import { Notification } from 'electron';
import { checkDueWatches } from '../watches/schedule.ts';
import type { Desk } from './desk.ts';

const LOOK_EVERY_MS = 60_000;

/** Checks the open workspace's watches as they fall due. One that fell due while the app was closed is checked once. */
export function scheduleWatches(desk: Desk): void {
  let timer: NodeJS.Timeout | undefined;
  desk.onWorkspace(() => {
    clearTimeout(timer);
    const { session } = desk;
    const isOpen = (): boolean => desk.session === session && !desk.window.isDestroyed();
    const notify = (title: string, body: string): void => {
      if (!isOpen()) return;
      new Notification({ title, body }).on('click', () => desk.window.show()).show();
      desk.window.flashFrame(!desk.window.isFocused());
    };
    const look = async (): Promise<void> => {
      if (!isOpen()) return;
      // Closing the workspace fails whatever was being read from it.
      await checkDueWatches(session, notify).catch((error: unknown) => isOpen() && console.error(error));
      if (isOpen()) timer = setTimeout(look, LOOK_EVERY_MS);
    };
    timer = setTimeout(look, LOOK_EVERY_MS);
  });
}
