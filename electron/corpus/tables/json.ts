import { pipeline, Readable } from 'node:stream';
import { checkLimit, LIMITS } from '../../../shared/corpus/limits.ts';
import { InputError, messageOf } from '../../../shared/errors.ts';
import { isObject, parseLines, type Row, toRow } from '../json-lines.ts';
import { readAhead, rejoin } from '../text.ts';
import { BATCH_ROWS, type Table } from './table.ts';

const WRAPPERS = ['data', 'pairs', 'posts', 'submissions', 'comments', 'rows', 'records', 'items', 'results'];
const OWN_FIELDS = ['id', 'post_id', 'post', 'title', 'kind'];

export const looksLikeJson = (head: string): boolean => /^\s*(\{\s*["'}]|\[\s*[[{\]])/.test(head);

/** The objects in a value: itself, an array's items, or those in a wrapper such as `{"data": [...]}`. */
function rowsIn(value: unknown, where: string, depth = 0): Row[] {
  checkLimit('nesting', depth, where);
  if (Array.isArray(value))
    return value.flatMap((item, index) => rowsIn(item, depth > 1 ? where : `${where}, item ${index + 1}`, depth + 1));
  const row = toRow(value, where);
  if (OWN_FIELDS.some((key) => key in row.values)) return [row];
  const lists = WRAPPERS.map((key) => row.values[key]).filter((list) => Array.isArray(list) && isObject(list[0]));
  return lists.length > 0 ? lists.flatMap((list) => rowsIn(list, where, depth + 1)) : [row];
}

function parsed(text: string): { value: unknown } | { error: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

async function* inBatches(rows: Row[]): AsyncGenerator<Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) yield rows.slice(start, start + BATCH_ROWS);
}

async function* fromLines(path: string, text: AsyncIterable<string>): AsyncGenerator<Row[]> {
  for await (const batch of parseLines(text, path)) yield batch.flatMap(({ value, where }) => rowsIn(value, where));
}

/** Slower than JSON.parse, so it is only for what is too large for that. An object gives a row for each entry. */
async function* fromStream(path: string, text: AsyncIterable<string>, isArray: boolean): AsyncGenerator<Row[]> {
  const streamer = isArray
    ? (await import('stream-json/streamers/stream-array.js')).streamArray
    : (await import('stream-json/streamers/stream-object.js')).streamObject;
  const items = streamer.withParserAsStream();
  let [count, sinceItem] = [0, 0];
  async function* metered(): AsyncGenerator<string> {
    for await (const chunk of text) {
      for (let start = 0; start < chunk.length; start += 65_536) {
        if (items.readableLength > 0) sinceItem = 0;
        sinceItem += Math.min(65_536, chunk.length - start);
        checkLimit('row', sinceItem, `${path}, item ${count + 1}`);
        yield chunk.slice(start, start + 65_536);
      }
    }
  }
  pipeline(Readable.from(metered()), items, () => {});
  try {
    for await (const { key, value } of items) {
      sinceItem = 0;
      yield rowsIn(isArray ? value : { [key]: value }, `${path}, item ${++count}`);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${path} is not valid JSON after item ${count}.`);
  }
}

export async function openJson(path: string, start: string, rest: AsyncGenerator<string>): Promise<Table> {
  const secondLine = /\n\s*\S/;
  let head = start;
  for (let length = 0; head.length > length && head.length <= LIMITS.document.most; ) {
    if (secondLine.test(head.trimStart())) break;
    length = head.length;
    head = await readAhead(rest, Math.min(length * 2, LIMITS.document.most + 1), head);
  }
  const end = head.trimStart().search(secondLine);
  if (end > 0 && 'value' in parsed(head.trimStart().slice(0, end)))
    return { kind: 'JSON Lines', header: null, batches: fromLines(path, rejoin([head], rest)) };
  head = await readAhead(rest, LIMITS.document.most + 1, head);
  if (head.length > LIMITS.document.most)
    return { kind: 'JSON', header: null, batches: fromStream(path, rejoin([head], rest), /^\s*\[/.test(head)) };
  const whole = parsed(head);
  if ('error' in whole) throw new InputError(`${path} is not valid JSON: ${whole.error}.`);
  return { kind: 'JSON', header: null, batches: inBatches(rowsIn(whole.value, path)) };
}
