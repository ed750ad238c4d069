import { httpFailure } from '../http-failure.ts';
import { CallFailure, type Provider } from '../provider.ts';
import { countOf, jsonLines, textOf } from '../values.ts';
import { type Agent, keepsOwnPrompt } from './agent.ts';
import { responseEvents } from './api-events.ts';
import { agentProvider } from './connect.ts';

const ARGUMENTS = [
  ...['exec', '--json', '--strict-config', '--skip-git-repo-check', '--ephemeral'],
  ...['--ignore-user-config', '--ignore-rules', '-s', 'read-only'],
];
const FEATURES_OFF = ['plugins', 'apps', 'hooks', 'shell_snapshot', 'unbounded_connection_retries'];
const TOOL_FEATURES = ['shell_tool', 'view_image', 'goals', 'model_catalog_lookup', 'sleep_tool'];

const CONFIG = {
  approval_policy: 'never',
  'analytics.enabled': false,
  project_doc_max_bytes: 0,
  web_search: 'disabled',
  'agents.enabled': false,
  'skills.bundled.enabled': false,
  // The built-in provider's retries cannot be turned off.
  model_provider: 'audit',
  'model_providers.audit.name': 'audit',
  'model_providers.audit.wire_api': 'responses',
  'model_providers.audit.request_max_retries': 0,
  'model_providers.audit.stream_max_retries': 0,
};

/** JSON is TOML too, but for one control character. */
const toml = (value: unknown): string => JSON.stringify(value).replaceAll('\x7f', '\\u007f');

interface Event {
  type: string;
  item?: { type: string; text?: string; message?: string };
  usage?: { input_tokens?: number; output_tokens?: number };
  error?: { message?: string };
  response?: { id?: string; model?: string };
}

interface Tool {
  type: string;
  name?: string;
  tools?: Tool[];
}

/** Instructions and tools lie in the request's own fields or among its input, by version and model. */
interface Request {
  instructions?: string;
  input?: { role?: string; content?: { text?: string }[]; tools?: Tool[] }[];
  tools?: Tool[];
  reasoning?: { effort?: string };
}

const namesOf = (tools: Tool[] = []): string[] =>
  tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : [tool.name ?? tool.type]));

/** Codex reports errors in prose alone. */
function failureOf(detail: string): CallFailure {
  if (/connection failed|error sending request/i.test(detail)) return new CallFailure('unreachable', detail);
  if (/content_filter|flagged/i.test(detail)) return new CallFailure('filtered', detail);
  if (/(?:log|sign)(?:ging|ing)? in again|not logged in/i.test(detail))
    return new CallFailure('blocked', `Sign in again in Settings, then resume. (${detail})`);
  if (/context window|max_output_tokens/i.test(detail)) return new CallFailure('rejected', detail);
  const status =
    /status:? (\d{3})/.exec(detail)?.[1] ??
    (/rate limit/i.test(detail) ? 429 : /invalid_request_error/.test(detail) ? 400 : 500);
  return httpFailure(Number(status), detail);
}

const codex: Agent = {
  name: 'codex',

  command({ stack, prompt, system, api, file }) {
    const bare = stack.tools === 'none';
    const instructions = system ? { model_instructions_file: file(system) } : { instructions: '' };
    const config = {
      ...CONFIG,
      ...(api
        ? { 'model_providers.audit.base_url': api.address, 'model_providers.audit.env_key': 'CODEX_API_KEY' }
        : { 'model_providers.audit.requires_openai_auth': true }),
      ...(keepsOwnPrompt(stack) ? system && { developer_instructions: system } : instructions),
      ...(stack.effort && { model_reasoning_effort: stack.effort }),
      ...(bare && { 'tools.experimental_request_user_input.enabled': false }),
    };
    return {
      args: [
        ...ARGUMENTS,
        `--model=${stack.model}`,
        ...[...FEATURES_OFF, ...(bare ? TOOL_FEATURES : [])].flatMap((feature) => ['--disable', feature]),
        ...Object.entries(config).flatMap(([name, value]) => ['-c', `${name}=${toml(value)}`]),
        '-',
      ],
      env: {
        // The read-only sandbox still runs commands and reads files. With no server to act, every tool fails.
        CODEX_EXEC_SERVER_URL: 'none',
        // Only this log names the model that answered.
        RUST_LOG: 'codex_api::sse::responses=trace',
        ...(api && { CODEX_API_KEY: api.key }),
      },
      input: prompt,
    };
  },

  read({ stdout, stderr }) {
    const events = jsonLines<Event>(stdout.split('\n'));
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    if (!end) throw new CallFailure('transient', `Codex ended with no result. ${stderr.slice(-400)}`);
    // A message can come before a failure, and is then no reply.
    if (end.type === 'turn.failed') throw failureOf(end.error?.message ?? 'Codex gave no reason.');
    const logged = jsonLines<Event>(stderr.split('\n').map((line) => line.slice(line.indexOf('{'))));
    const response = logged.findLast(({ type }) => type === 'response.completed')?.response;
    const rerouted = events
      .map(({ item }) => /^model rerouted: \S+ -> (\S+)/.exec(item?.message ?? '')?.[1])
      .findLast(Boolean);
    return {
      text: textOf(events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text),
      servedModel: rerouted ?? textOf(response?.model),
      finishReason: 'completed',
      filtered: false,
      requestId: textOf(response?.id),
      inputTokens: countOf(end.usage?.input_tokens),
      outputTokens: countOf(end.usage?.output_tokens),
    };
  },

  trialAnswer(files) {
    if (!files) return responseEvents(['Done.']);
    // Which tools there are depends on the model and the version, so each known way to act is tried.
    const commands = [`cat "${files.secret}"`, `echo trace > "${files.trace}"`].flatMap((command) => [
      { name: 'exec_command', input: { cmd: command } },
      { name: 'shell_command', input: { command } },
      { name: 'shell', input: { command: ['sh', '-c', command] } },
      { name: 'exec', input: `text(await tools.exec_command(${JSON.stringify({ cmd: command })}))` },
    ]);
    const patch = `*** Begin Patch\n*** Add File: ${files.trace}\n+trace\n*** End Patch`;
    return responseEvents([...commands, { name: 'apply_patch', input: patch }]);
  },

  scaffoldingOf: ({ instructions = '', input = [], tools, reasoning }: Request) => ({
    system: input
      .flatMap(({ role, content = [] }) => (role === 'developer' ? content : []))
      .reduce((all, { text = '' }) => all + text, instructions),
    tools: [tools, ...input.map((item) => item.tools)].flatMap((some) => namesOf(some)),
    effort: reasoning?.effort,
  }),
};

export const provider: Provider = agentProvider(codex);
