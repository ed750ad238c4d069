import type { HandlersOf } from '../../shared/api/index.ts';
import type { reportsShellApi } from '../../shared/api/reports.ts';
import type { Desk } from './desk.ts';

export const printOperations: HandlersOf<typeof reportsShellApi, Desk> = {};
