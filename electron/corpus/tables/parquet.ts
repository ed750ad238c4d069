import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { unreadable } from '../text.ts';
import { BATCH_ROWS, type Table, type TableRow } from './table.ts';

/** Holds one row group at a time. */
async function* batches(path: string, onRead?: (bytes: number) => void): AsyncGenerator<TableRow[]> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    let read = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = read + Number(group.num_rows);
      const rows = await parquetReadObjects({ file, metadata, compressors, rowStart: read, rowEnd });
      for (let start = 0; start < rows.length; start += BATCH_ROWS) {
        yield rows.slice(start, start + BATCH_ROWS).map((values) => ({ where: `${path}, row ${++read}`, values }));
        onRead?.((file.byteLength * read) / Number(metadata.num_rows));
      }
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

export const openParquet = (path: string, onRead?: (bytes: number) => void): Table => ({
  kind: 'Parquet',
  header: null,
  batches: batches(path, onRead),
});
