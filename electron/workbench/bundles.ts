import type { bundlesApi } from '../../shared/api/bundles.ts';
import type { Handlers } from './context.ts';

export const bundles: Handlers<typeof bundlesApi> = {};
