import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { checkLimit, LIMITS } from '../../../shared/corpus/limits.ts';
import { InputError } from '../../../shared/errors.ts';
import { rejoin } from '../text.ts';
import { findHeader, gridRows, TITLE_LINES } from './grid.ts';
import type { Table, TableRow } from './table.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const LENIENT = { record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };

function splitLine(text: string, delimiter: string, ltrim: boolean): string[] {
  try {
    return parseAll(text, { ...LENIENT, delimiter, ltrim })[0] ?? [];
  } catch {
    // A line of prose may open a quotation that it never closes.
    return [];
  }
}

export function openDelimited(path: string, head: string, rest: AsyncIterable<string>, names: string[]): Table {
  const lines = head.split(/(?<=\n|\r(?!\n))/, TITLE_LINES);
  const found = findHeader(
    lines.flatMap((text, line) =>
      SEPARATORS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) => {
        // Someone who types a space after each separator does so in the rows too.
        const ltrim =
          delimiter !== '\t' &&
          text.includes(delimiter) &&
          text
            .split(delimiter)
            .slice(1)
            .every((cell) => cell[0] === ' ');
        return { line, delimiter, ltrim, cells: splitLine(text, delimiter, ltrim) };
      }),
    ),
    names,
  );
  const { line = 0, delimiter = ',', ltrim = false, cells = [] } = found ?? {};
  // Spreadsheets pad the header to the widest row, which would hide a row that has spilled over.
  const header = cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1);

  async function* batches(): AsyncGenerator<TableRow[]> {
    const parser = parse({ ...LENIENT, delimiter, ltrim, max_record_size: LIMITS.row.most });
    const body = head.slice(lines.slice(0, line + 1).join('').length);
    pipeline(Readable.from(rejoin([body], rest)), parser, () => {});
    let read = line + 1;
    try {
      for await (const first of parser) {
        const rows = [first];
        while (parser.readableLength > 0 && !parser.destroyed) rows.push(parser.read());
        yield gridRows(rows, header, path, read);
        read += rows.length;
      }
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      const where = `${path}, row ${line + parser.info.records + 2}`;
      if (error.code === 'CSV_MAX_RECORD_SIZE') checkLimit('row', Infinity, where);
      throw new InputError(
        error.code === 'CSV_QUOTE_NOT_CLOSED'
          ? `${where} opens a quotation that is never closed. Is the file cut short?`
          : `${where} cannot be read: ${error.message}`,
      );
    }
  }
  const allQuoted = lines[line]?.trim() === header.map((title) => `"${title}"`).join(delimiter);
  return { kind: delimiter === '\t' ? 'TSV' : 'CSV', header, allQuoted, batches: batches() };
}
