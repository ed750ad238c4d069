import type { stacksApi } from '../../shared/api/stacks.ts';
import { NOT_REPORTED } from '../../shared/record.ts';
import { providerFor } from '../providers/index.ts';
import { deleteStack, listStacks, saveStack } from '../store/stacks.ts';
import type { Handlers } from './context.ts';

const TEST_PROMPT = 'Greet the forum in one short sentence. Answer as JSON with the keys "reply" and "rationale".';

export const stacks: Handlers<typeof stacksApi> = {
  'stacks.list': ({ db }) => listStacks(db),
  'stacks.save': ({ db }, stack) => saveStack(db, stack),
  'stacks.delete': ({ db }, { stack }) => deleteStack(db, stack),

  async 'stacks.test'({ signal, progress }, stack) {
    const provider = await providerFor(stack);
    provider.check(stack);
    const connection = await provider.connect(stack, {
      signal,
      progress: (task, fraction) => progress({ task, fraction }),
      log: () => {},
    });
    try {
      progress({ task: 'Waiting for the answer', fraction: null });
      const started = performance.now();
      const { text, servedModel } = await connection.complete({
        system: stack.systemPrompt,
        prompt: TEST_PROMPT,
        seed: stack.seed ?? undefined,
        signal,
      });
      return { servedModel: servedModel ?? NOT_REPORTED, raw: text ?? '', milliseconds: performance.now() - started };
    } finally {
      await connection.close();
    }
  },
};
