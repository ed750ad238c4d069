// Reads a table by the names of its columns, from a file as people save it.
import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { InputError } from '../../shared/errors.ts';
import { type Row, readJsonLines } from './json-lines.ts';
import { MAX_ROW_CHARACTERS, readText } from './text.ts';

/** For each column that the caller wants, the names that it may have, the likeliest first. */
export type ColumnNames<Column extends string> = Record<Column, string[]>;

export interface TableRow<Column extends string> {
  where: string;
  cells: Partial<Record<Column, string>>;
}

const SEPARATORS = [',', ';', '\t', '|'];
const TITLE_LINES = 30;
const simplified = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function matchColumns<Column extends string>(header: string[], names: ColumnNames<Column>): Map<Column, number> {
  const found = header.map(simplified);
  const matches = Object.entries<string[]>(names).map(([column, spellings]): [Column, number] => [
    column as Column,
    spellings.map((name) => found.indexOf(simplified(name))).find((index) => index >= 0) ?? -1,
  ]);
  return new Map(matches.filter(([, index]) => index >= 0));
}

function missingColumn<Column extends string>(
  where: string,
  found: Map<Column, number>,
  names: ColumnNames<Column>,
  required: Column[],
): void {
  const column = required.find((each) => !found.has(each));
  if (column) throw new InputError(`${where} has no "${column}" column. It may be named ${names[column].join(', ')}.`);
}

async function* readDelimited<Column extends string>(
  path: string,
  head: string,
  names: ColumnNames<Column>,
  required: Column[],
): AsyncGenerator<TableRow<Column>> {
  // The header is the line, and its separator the one, that gives the most known columns.
  const [best] = head
    .split(/\r\n?|\n/, TITLE_LINES)
    .flatMap((text, line) =>
      SEPARATORS.map((delimiter) => ({ line, delimiter, found: matchColumns(text.split(delimiter), names) })),
    )
    .sort((a, b) => b.found.size - a.found.size);
  if (!best) return;
  missingColumn(path, best.found, names, required);
  const parser = parse({
    delimiter: best.delimiter,
    from_line: best.line + 1,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_ROW_CHARACTERS,
  });
  pipeline(Readable.from(readText(path)), parser, () => {});
  let header: { width: number; columns: [Column, number][] } | undefined;
  let row = best.line;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) {
      const where = `${path}, row ${++row}`;
      if (!header) header = { width: cells.length, columns: [...matchColumns(cells, names)] };
      else if (cells.slice(header.width).some((cell) => cell.trim())) {
        throw new InputError(
          `${where} has ${cells.length} cells, but the header has ${header.width}. Put quotes around text that holds the separator.`,
        );
      } else if (cells.some((cell) => cell.trim())) {
        yield {
          where,
          cells: Object.fromEntries(
            header.columns.map(([column, index]) => [column, cells[index] ?? '']),
          ) as TableRow<Column>['cells'],
        };
      }
    }
  } catch (error) {
    throw error instanceof CsvError ? new InputError(`${path} is not a valid table: ${error.message}`) : error;
  }
}

function fromJson<Column extends string>(
  { where, values }: Row,
  names: ColumnNames<Column>,
  required: Column[],
): TableRow<Column> {
  const found = matchColumns(Object.keys(values), names);
  missingColumn(where, found, names, required);
  const given = Object.values(values);
  const cells = [...found].map(([column, index]) => {
    const value = given[index] ?? '';
    if (typeof value === 'object') throw new InputError(`${where}: "${column}" must be text.`);
    return [column, String(value)];
  });
  return { where, cells: Object.fromEntries(cells) };
}

export async function* readTable<Column extends string>(
  path: string,
  names: ColumnNames<Column>,
  required: NoInfer<Column>[],
): AsyncGenerator<TableRow<Column>> {
  let head = '';
  for await (head of readText(path)) break;
  if (head.trim() === '') throw new InputError(`${path} is empty.`);
  if (!head.trimStart().startsWith('{')) return yield* readDelimited(path, head, names, required);
  for await (const row of readJsonLines(readText(path), path)) yield fromJson(row, names, required);
}
