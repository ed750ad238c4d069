import type { HandlersOf } from '../../shared/api/index.ts';
import type { keysApi } from '../../shared/api/keys.ts';
import type { Desk } from './desk.ts';

export const keyOperations: HandlersOf<typeof keysApi, Desk> = {};

export async function installKeyStore(): Promise<void> {}
