import type { stacksApi } from '../../shared/api/stacks.ts';
import { NOT_REPORTED } from '../../shared/record.ts';
import { CallFailure } from '../providers/provider.ts';
import { withStack } from '../runs/ask.ts';
import { deleteStack, listStacks, saveStack } from '../store/stacks.ts';
import type { Handlers } from './context.ts';

const TEST_PROMPT = 'Greet the forum in one short sentence. Answer as JSON with the keys "reply" and "rationale".';

export const stacks: Handlers<typeof stacksApi> = {
  'stacks.list': ({ db }) => listStacks(db),
  'stacks.save': ({ db }, stack) => saveStack(db, stack),
  'stacks.delete': ({ db }, { stack }) => deleteStack(db, stack),

  'stacks.test': (context, stack) =>
    withStack(context, stack, async (ask) => {
      context.progress({ task: 'Waiting for the answer', fraction: null });
      const started = performance.now();
      const result = await ask(TEST_PROMPT);
      if (result instanceof CallFailure) throw result;
      return {
        servedModel: result.servedModel ?? NOT_REPORTED,
        raw: result.text ?? '',
        milliseconds: performance.now() - started,
      };
    }),
};
