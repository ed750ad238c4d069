import { z } from 'zod';
import { EXPERIMENT_NAMES } from './experiments/index.ts';
import { nameSchema, stackSchema } from './stack/stack.ts';

export const MAX_CALLS = 50_000_000;

export const studySchema = z.strictObject({
  name: nameSchema,
  corpus: nameSchema,
  experiment: z.enum(EXPERIMENT_NAMES),
  /** The experiment's usual conditions when absent. */
  conditions: z.array(z.string()).min(1).optional(),
  /** The user's own templates, by condition. */
  templates: z.record(z.string(), z.string().max(100_000)).optional(),
  sample: z
    .strictObject({ size: z.int().min(1).optional(), seed: z.int().default(42), balanced: z.boolean().default(true) })
    .prefault({}),
  replicates: z.int().min(1).max(100).default(1),
  headlineFactor: z.literal([2, 3]).default(2),
  /** In US dollars. The run pauses on reaching it. */
  spendingCap: z.number().positive().optional(),
  stacks: z
    .array(stackSchema)
    .min(1, 'needs at least one stack')
    .max(100)
    .refine(
      (stacks) => new Set(stacks.map(({ name }) => name)).size === stacks.length,
      'two stacks have the same name',
    ),
});

export type Study = z.output<typeof studySchema>;
export type StudyDraft = z.input<typeof studySchema>;
