import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { ChatCompletion } from 'openai/resources/chat/completions';
import { messageOf } from '../../shared/errors.ts';
import { connectionFailure, httpFailure } from './http-failure.ts';
import { keyFor, withoutKey } from './keys.ts';
import { CallFailure, type Completion, type Provider } from './provider.ts';

const countOf = (value: unknown): number | null => (Number.isSafeInteger(value) ? (value as number) : null);
const textOf = (value: unknown): string | null => (typeof value === 'string' && value !== '' ? value : null);

function toCompletion(
  response: (ChatCompletion & { _request_id?: string | null }) | null,
  address: string,
): Completion {
  const choice = response?.choices?.[0];
  const content: unknown = choice?.message?.content ?? null;
  const text = Array.isArray(content) ? content.map((part) => textOf(part?.text) ?? '').join('') : content;
  if (!response || !choice?.message || (text !== null && typeof text !== 'string')) {
    throw new CallFailure(
      'transient',
      `${address} answered with something that is not a chat completion. Check the base URL.`,
    );
  }
  const finishReason = textOf(choice.finish_reason);
  // Gateways report a failure midway as a success that holds the text so far.
  if (finishReason === 'error' || finishReason === 'abort')
    throw new CallFailure('transient', `${address} broke off its answer (${finishReason}).`);
  return {
    text: text ?? textOf(choice.message.refusal),
    servedModel: textOf(response.model),
    finishReason,
    filtered: finishReason === 'content_filter' || Boolean(choice.message.refusal),
    requestId: textOf(response._request_id) ?? textOf(response.id),
    inputTokens: countOf(response.usage?.prompt_tokens),
    outputTokens: countOf(response.usage?.completion_tokens),
  };
}

export const provider: Provider = {
  check: keyFor,

  async connect(stack) {
    const key = keyFor(stack);
    const address = stack.baseUrl ?? '';
    // Every credential is explicit, or the SDK would send the environment's OpenAI account to this host.
    const client = new OpenAI({
      baseURL: address,
      apiKey: key ?? 'none',
      organization: null,
      project: null,
      maxRetries: 0,
      timeout: Math.ceil(stack.timeoutSeconds * 1000),
    });
    return {
      account: `${new URL(address).host} ${stack.apiKeyEnv ?? ''}`,
      environment: {},
      async complete({ system, prompt, seed, signal }) {
        const messages = [
          ...(system ? [{ role: 'system' as const, content: system }] : []),
          { role: 'user' as const, content: prompt },
        ];
        const body = {
          model: stack.model,
          messages,
          temperature: stack.temperature,
          top_p: stack.topP,
          max_tokens: stack.maxTokens,
          seed,
        };
        const response = await client.chat.completions.create(body, { signal }).catch((error: unknown) => {
          if (error instanceof APIConnectionError) throw connectionFailure(error, address);
          const detail = withoutKey(messageOf(error), key);
          if (error instanceof APIError && error.status)
            throw httpFailure(error.status, `${detail}${error.code ? ` [${error.code}]` : ''}`, error.headers);
          throw new CallFailure('transient', `${address} gave an answer that cannot be read: ${detail.slice(0, 200)}`);
        });
        return toCompletion(response, address);
      },
      close: async () => {},
    };
  },
};
