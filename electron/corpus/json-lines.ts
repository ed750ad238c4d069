import { InputError } from '../../shared/errors.ts';
import { formatCount } from '../../shared/format.ts';
import { MAX_ROW_CHARACTERS } from './text.ts';

export interface Row {
  /** The file and line, for messages. */
  where: string;
  values: Record<string, unknown>;
}

function parseLine(text: string, where: string): Row {
  let values: unknown;
  try {
    values = JSON.parse(text);
  } catch {
    throw new InputError(`${where} is not valid JSON.`);
  }
  if (typeof values !== 'object' || values === null || Array.isArray(values))
    throw new InputError(`${where} is not a JSON object.`);
  return { where, values: values as Row['values'] };
}

export async function* readJsonLines(text: AsyncIterable<string>, name: string): AsyncGenerator<Row> {
  let [pending, line] = ['', 0];
  for await (const chunk of text) {
    const lines = chunk.split('\n');
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? '';
    for (const content of lines) {
      line++;
      if (content.trim()) yield parseLine(content, `${name}, line ${line}`);
    }
    if (pending.length > MAX_ROW_CHARACTERS)
      throw new InputError(
        `${name}, line ${line + 1} is longer than the limit of ${formatCount(MAX_ROW_CHARACTERS)} characters.`,
      );
  }
  if (pending.trim()) yield parseLine(pending, `${name}, line ${line + 1}`);
}
