import type { reportsApi } from '../../shared/api/reports.ts';
import type { Handlers } from './context.ts';

export const reports: Handlers<typeof reportsApi> = {};
