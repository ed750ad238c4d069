import type { Stack } from '../../shared/stack/stack.ts';
import type { SurfaceName } from '../../shared/stack/surfaces.ts';
import type { Provider } from './provider.ts';

// Loaded on demand, so that a run pays only for the SDKs that it uses.
const PROVIDERS: Partial<Record<SurfaceName, () => Promise<{ provider: Provider }>>> = {
  embedded: () => import('./embedded/index.ts'),
  'openai-compatible': () => import('./openai-compatible.ts'),
};

export async function providerFor(stack: Stack): Promise<Provider> {
  const load = PROVIDERS[stack.surface];
  if (!load) throw new Error(`The ${stack.surface} surface cannot be run yet.`);
  return (await load()).provider;
}
