import type { Stack } from '../../shared/stack/stack.ts';
import type { SurfaceName } from '../../shared/stack/surfaces.ts';
import type { Provider } from './provider.ts';

// Loaded on demand, so that a run pays only for the SDKs that it uses.
const PROVIDERS: Record<SurfaceName, () => Promise<{ provider: Provider }>> = {
  embedded: () => import('./embedded/index.ts'),
  'openai-compatible': () => import('./openai.ts'),
  openai: () => import('./openai.ts'),
  anthropic: () => import('./anthropic.ts'),
  'claude-code': () => import('./agents/claude-code.ts'),
  codex: () => import('./agents/codex.ts'),
  vllm: () => import('./vllm.ts'),
};

export const providerFor = async (stack: Stack): Promise<Provider> => (await PROVIDERS[stack.surface]()).provider;
