import { stat } from 'node:fs/promises';
import readWorkbook from 'read-excel-file/node';
import { checkLimit } from '../../../shared/corpus/limits.ts';
import { InputError } from '../../../shared/errors.ts';
import { findHeader, gridRows, TITLE_LINES } from './grid.ts';
import { BATCH_ROWS, type Table, type TableRow } from './table.ts';

const parseNumber = (digits: string): string | number => (/^\d{16,}$/.test(digits) ? digits : Number(digits));

export async function openWorkbook(path: string, names: string[]): Promise<Table[]> {
  checkLimit('workbook', (await stat(path)).size, path);
  const sheets = await readWorkbook(path, { trim: false, parseNumber }).catch(() => {
    throw new InputError(`${path} is not a readable xlsx workbook. If it is a zip archive, unpack it first.`);
  });
  const filled = sheets.filter(({ data }) => data.length > 0);
  if (filled.length === 0) throw new InputError(`${path} is empty.`);
  return filled.map(({ sheet, data }) => {
    const candidates = data
      .slice(0, TITLE_LINES)
      .map((cells, line) => ({ line, cells: cells.map((cell) => String(cell ?? '')) }));
    const { line = 0, cells: header = [] } = findHeader(candidates, names) ?? {};
    const name = filled.length > 1 ? `${path}, sheet ${sheet}` : path;
    async function* batches(): AsyncGenerator<TableRow[]> {
      for (let start = line + 1; start < data.length; start += BATCH_ROWS)
        yield gridRows(data.slice(start, start + BATCH_ROWS), header, name, start);
    }
    return { kind: 'xlsx', sheet: filled.length > 1 ? sheet : undefined, header, batches: batches() };
  });
}
