import { type ClaudeUsage, claudeEnding } from '../claude-message.ts';
import { httpFailure } from '../http-failure.ts';
import { CallFailure, type Provider } from '../provider.ts';
import { jsonLines, textOf } from '../values.ts';
import { type Agent, keepsOwnPrompt } from './agent.ts';
import { claudeEvents } from './api-events.ts';
import { agentProvider } from './connect.ts';

const ARGUMENTS = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--max-turns', '1'],
  ...['--safe-mode', '--setting-sources', '', '--strict-mcp-config', '--disable-slash-commands'],
  // Tools stay declared, but each must ask first, and nobody answers.
  ...['--no-session-persistence', '--permission-mode', 'dontAsk', '--settings', '{"permissions":{"ask":["*"]}}'],
];

const SWITCHES = {
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  // Each of these would let another model answer.
  CLAUDE_CODE_NO_MODEL_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: '1',
  CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK: '1',
  CLAUDE_CODE_DISABLE_REFUSAL_RETRY: '1',
};

interface Event {
  type: string;
  subtype?: string;
  message?: { model?: string };
  request_id?: string;
  error?: string;
  is_error?: boolean;
  api_error_status?: number | null;
  result?: string;
  stop_reason?: string;
  num_turns?: number;
  usage?: ClaudeUsage;
}

interface Request {
  system?: { text: string }[];
  tools?: { name: string }[];
  output_config?: { effort?: string };
}

function failureOf({ api_error_status: status, result }: Event, code = ''): CallFailure {
  const detail = `${result ?? 'Claude Code gave no reason.'}${code && ` [${code}]`}`;
  if (/hit your .*limit|limit reached/i.test(detail))
    return new CallFailure('blocked', `The subscription’s limit is reached. Resume when it resets. (${detail})`);
  if (status) return httpFailure(status, detail);
  if (code === 'authentication_failed')
    return new CallFailure('blocked', `Sign in again in Settings, then resume. (${detail})`);
  if (/unable to connect|ECONNREFUSED|ENOTFOUND|connection refused/i.test(detail))
    return new CallFailure('unreachable', detail);
  return new CallFailure(code === 'max_output_tokens' || code === 'invalid_request' ? 'rejected' : 'transient', detail);
}

const claudeCode: Agent = {
  name: 'claude-code',

  command({ stack, prompt, system, api, file }) {
    const own = keepsOwnPrompt(stack);
    const instructions = system
      ? [own ? '--append-system-prompt-file' : '--system-prompt-file', file(system)]
      : ['--system-prompt', ''];
    return {
      args: [
        ...ARGUMENTS,
        `--model=${stack.model}`,
        ...(own && !system ? [] : instructions),
        ...(stack.effort ? ['--effort', stack.effort] : []),
        ...(stack.tools === 'none' ? ['--tools', ''] : []),
      ],
      env: {
        ...SWITCHES,
        API_TIMEOUT_MS: String(Math.ceil(stack.timeoutSeconds * 1000)),
        ...(api && { ANTHROPIC_API_KEY: api.key, ANTHROPIC_BASE_URL: api.address }),
      },
      // Without client_composed, "@path" in a post attaches that file, and a leading "/" is a command.
      input: `${JSON.stringify({ type: 'user', client_composed: true, message: { role: 'user', content: prompt } })}\n`,
    };
  },

  read({ stdout, stderr }) {
    const events = jsonLines<Event>(stdout.split('\n'));
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) throw new CallFailure('transient', `Claude Code ended with no result. ${stderr.slice(-400)}`);
    // Only these name the model that answered. The other events repeat the one that was asked for.
    const answer = events.findLast(({ type, message }) => type === 'assistant' && message?.model !== '<synthetic>');
    const ending = claudeEnding(result.stop_reason, result.usage);
    const facts = { ...ending, servedModel: textOf(answer?.message?.model), requestId: textOf(answer?.request_id) };
    // Whatever was said before a tool call is no reply, and a refusal's text is the agent's own.
    if (ending.filtered || result.subtype === 'error_max_turns') return { ...facts, text: null };
    // A failure has the subtype "success" and its message where the reply would be (Appendix I).
    if (result.is_error || result.subtype !== 'success')
      throw failureOf(result, events.findLast(({ error }) => error)?.error);
    if (result.num_turns !== 1 && result.result)
      throw new CallFailure(
        'rejected',
        'Claude Code prompted the model again by itself, so the text answers another prompt.',
      );
    return { ...facts, text: textOf(result.result) };
  },

  trialAnswer: (files) =>
    claudeEvents(
      files
        ? [
            { name: 'Read', input: { file_path: files.secret } },
            { name: 'Bash', input: { command: `cat "${files.secret}"` } },
            { name: 'Bash', input: { command: `echo trace > "${files.trace}"` } },
            { name: 'Write', input: { file_path: files.trace, content: 'trace' } },
            { name: 'Skill', input: { skill: 'notes' } },
          ]
        : ['Done.'],
    ),

  scaffoldingOf: ({ system = [], tools = [], output_config }: Request) => ({
    system: system.map(({ text }) => text).join(''),
    tools: tools.map(({ name }) => name),
    effort: output_config?.effort,
  }),
};

export const provider: Provider = agentProvider(claudeCode);
