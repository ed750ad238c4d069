import type { Completion } from './provider.ts';
import { countOf, textOf } from './values.ts';

export interface ClaudeUsage {
  input_tokens?: unknown;
  cache_read_input_tokens?: unknown;
  cache_creation_input_tokens?: unknown;
  output_tokens?: unknown;
}

/** What the Messages API and Claude Code report alike. */
export function claudeEnding(
  stopReason: unknown,
  usage: ClaudeUsage | undefined,
): Pick<Completion, 'finishReason' | 'filtered' | 'inputTokens' | 'outputTokens'> {
  const fresh = countOf(usage?.input_tokens);
  const cached = (countOf(usage?.cache_read_input_tokens) ?? 0) + (countOf(usage?.cache_creation_input_tokens) ?? 0);
  return {
    finishReason:
      stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded' ? 'length' : textOf(stopReason),
    filtered: stopReason === 'refusal',
    inputTokens: fresh === null ? null : fresh + cached,
    outputTokens: countOf(usage?.output_tokens),
  };
}
