import { type UseQueryOptions, useQueries, useQuery } from '@tanstack/react-query';
import { type ColumnDef, tableFeatures, useTable } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Page } from '../../shared/api/operation.ts';
import { Problem } from './Problem.tsx';

const ROW_HEIGHT = 34;
const PAGE = 100;
const features = tableFeatures({});

export interface Column<Row> {
  header: string;
  width?: number;
  cell(row: Row): ReactNode;
}

export type PageQuery<Row> = (paging: { offset: number; limit: number }) => UseQueryOptions<Page<Row>>;

/** The row at an index and the number of rows, from the same cached pages as the table. */
export function useRowAt<Row>(
  pageQuery: PageQuery<Row>,
  index: number,
): { row: Row | undefined; total: number | undefined } {
  const { data } = useQuery(pageQuery({ offset: index - (index % PAGE), limit: PAGE }));
  return { row: data?.rows[index % PAGE], total: data?.total };
}

interface Props<Row> {
  label: string;
  /** Must keep its identity between renders. */
  columns: Column<Row>[];
  pageQuery: PageQuery<Row>;
  selected: number;
  onSelect(index: number): void;
}

/** A table of any length. It fetches and draws only the rows in view, and the arrow keys move through it. */
export function VirtualTable<Row extends object>({
  label,
  columns,
  pageQuery,
  selected,
  onSelect,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const head = useQuery(pageQuery({ offset: 0, limit: PAGE }));
  const total = head.data?.total ?? 0;
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: ROW_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const pageNumbers = [...new Set(items.map(({ index }) => Math.floor(index / PAGE)))];
  const pages = useQueries({ queries: pageNumbers.map((page) => pageQuery({ offset: page * PAGE, limit: PAGE })) });
  const data = items.map(({ index }) => ({
    index,
    row: pages[pageNumbers.indexOf(Math.floor(index / PAGE))]?.data?.rows[index % PAGE],
  }));
  const definitions = useMemo(
    () =>
      columns.map(
        ({ header, cell }): ColumnDef<typeof features, { index: number; row: Row | undefined }> => ({
          id: header,
          header,
          cell: ({ row: { original } }) => original.row && cell(original.row),
        }),
      ),
    [columns],
  );
  const table = useTable({ features, columns: definitions, data, getRowId: ({ index }) => String(index) });
  useEffect(() => virtualizer.scrollToIndex(selected), [virtualizer, selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: total, Home: -total }[event.key];
    if (!step || total === 0) return;
    event.preventDefault();
    onSelect(Math.max(0, Math.min(total - 1, selected + step)));
  }

  const spacer = (height: number): ReactNode => height > 0 && <tr style={{ height }} />;
  return (
    <div className="rows" ref={scroller}>
      <Problem message={head.error?.message} />
      {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table whose rows are chosen by keyboard is a grid */}
      <table role="grid" aria-label={label} aria-rowcount={total + 1} tabIndex={0} onKeyDown={onKeyDown}>
        <thead>
          <tr className="row" style={{ height: ROW_HEIGHT }}>
            {table.getFlatHeaders().map((header, i) => (
              <th key={header.id} style={{ width: columns[i]?.width }}>
                <table.FlexRender header={header} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spacer(items[0]?.start ?? 0)}
          {table.getRowModel().rows.map((row) => (
            <tr
              key={row.id}
              className="row"
              style={{ height: ROW_HEIGHT }}
              aria-rowindex={row.original.index + 2}
              aria-selected={row.original.index === selected}
              onClick={() => onSelect(row.original.index)}
            >
              {row.getAllCells().map((cell) => (
                <td key={cell.id}>
                  <table.FlexRender cell={cell} />
                </td>
              ))}
            </tr>
          ))}
          {spacer(virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0))}
        </tbody>
      </table>
    </div>
  );
}
