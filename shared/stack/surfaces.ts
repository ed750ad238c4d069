import { DEFAULT_EMBEDDED_MODEL, EMBEDDED_MODELS, isEmbeddedModel } from './embedded-models.ts';
import type { FieldName, Settings } from './fields.ts';

export interface Surface {
  label: string;
  summary: string;
  /** Any other field is refused, so that none is dropped silently. */
  fields: FieldName[];
  required: FieldName[];
  defaults(given: Settings): Settings;
  /** Faults that no single field shows. */
  problems?(settings: Settings): Partial<Record<FieldName, string>>;
  hosts(settings: Settings): string[];
}

const COMMON: FieldName[] = ['model', 'weights', 'provider', 'systemPrompt', 'timeoutSeconds', 'concurrency'];
const SAMPLING: FieldName[] = ['temperature', 'topP', 'maxTokens', 'seed'];

export const SURFACES = {
  embedded: {
    label: 'Embedded',
    summary: 'A small model on this computer. No key, GPU or server.',
    fields: [...COMMON, ...SAMPLING, 'modelFile', 'contextLength', 'jsonOnly', 'threads'],
    required: [],
    defaults: ({ modelFile }) => ({
      model: modelFile ? modelFile.replace(/^.*[\\/]|\.gguf$/gi, '') : DEFAULT_EMBEDDED_MODEL,
      ...(!modelFile && { provider: EMBEDDED_MODELS[DEFAULT_EMBEDDED_MODEL].provider }),
      weights: 'open',
      temperature: 0.7,
      topP: 1,
      maxTokens: 160,
      seed: 42,
      contextLength: 4096,
      jsonOnly: true,
      concurrency: 1,
      timeoutSeconds: 600,
    }),
    problems: ({ model = '', modelFile }) =>
      modelFile || isEmbeddedModel(model)
        ? {}
        : { model: `must be ${Object.keys(EMBEDDED_MODELS).join(' or ')}, unless modelFile is given` },
    hosts: ({ modelFile }) => (modelFile ? [] : ['huggingface.co (once, to download the model)']),
  },
  'openai-compatible': {
    label: 'OpenAI-compatible server',
    summary: 'Any chat completions endpoint: vLLM, llama-server, Ollama or a hosted gateway.',
    fields: [...COMMON, ...SAMPLING, 'baseUrl', 'apiKeyEnv'],
    required: ['model', 'baseUrl'],
    defaults: () => ({ temperature: 1, seed: 42, concurrency: 8, timeoutSeconds: 300 }),
    hosts: ({ baseUrl }) => (baseUrl ? [new URL(baseUrl).host] : []),
  },
} satisfies Record<string, Surface>;

export type SurfaceName = keyof typeof SURFACES;
export const SURFACE_NAMES = Object.keys(SURFACES) as [SurfaceName, ...SurfaceName[]];
export const surfaceOf = (stack: { surface: SurfaceName }): Surface => SURFACES[stack.surface];
