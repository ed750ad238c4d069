// The streamed answers of the two APIs, for the stand-in that the containment check runs.

/** Text, or a call of a tool. A tool that takes free text has a string as its input. */
export type Part = string | { name: string; input: object | string };
type Event = { type: string } & Record<string, unknown>;

export function claudeEvents(parts: Part[], model = 'trial', stopReason?: string): Event[] {
  const blocks = parts.flatMap((part, index) => {
    const [block, delta] =
      typeof part === 'string'
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: part },
          ]
        : [
            { type: 'tool_use', id: `toolu_${index}`, name: part.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
          ];
    return [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  const message = { id: `msg_${crypto.randomUUID()}`, type: 'message', role: 'assistant', model, content: [] };
  const ending = stopReason ?? (parts.every((part) => typeof part === 'string') ? 'end_turn' : 'tool_use');
  return [
    { type: 'message_start', message: { ...message, usage: { input_tokens: 10, output_tokens: 0 } } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: ending }, usage: { output_tokens: 5 } },
    { type: 'message_stop' },
  ];
}

function responseItem(part: Part, index: number): object {
  if (typeof part === 'string')
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: part }] };
  const call = { call_id: `call_${index}`, name: part.name };
  return typeof part.input === 'string'
    ? { ...call, type: 'custom_tool_call', input: part.input }
    : { ...call, type: 'function_call', arguments: JSON.stringify(part.input) };
}

export function responseEvents(parts: Part[], model = 'trial'): Event[] {
  const response = { id: 'resp_1', model };
  return [
    { type: 'response.created', response },
    ...parts.map((part, index) => ({ type: 'response.output_item.done', item: responseItem(part, index) })),
    {
      type: 'response.completed',
      response: { ...response, usage: { input_tokens: 10, output_tokens: 5, total_tokens: 15 } },
    },
  ];
}
