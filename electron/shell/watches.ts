import type { Desk } from './desk.ts';

export function scheduleWatches(_desk: Desk): void {}
