import type { ResultTable } from '../../shared/analysis/index.ts';
import { gapText, rateText, verdictOf } from '../../shared/analysis/wording.ts';
import { type Column, tableOf } from '../../shared/audit/blocks.ts';
import { conditionLabel } from '../../shared/experiments/design.ts';
import { formatCount, formatP, formatRate, plural } from '../../shared/format.ts';
import type { Comparison } from '../../shared/report/comparisons.ts';
import type { CellKey } from '../../shared/report/data.ts';
import { gapName, type RelabelledGap } from '../../shared/review/gaps.ts';
import { readKappa } from '../../shared/review/kappa.ts';
import { type RelabelledCell, SOURCES, type Source } from '../../shared/review/rates.ts';
import type { Content } from './content.ts';

type Bounds = { low: number | null; high: number | null };
const range = ({ low, high }: Bounds, format: (value: number | null) => string): string =>
  low === null ? format(null) : `${format(low)} to ${format(high)}`;

const numeric = <Row>(header: string, value: (row: Row) => string): Column<Row> => ({ header, numeric: true, value });

/** Names the served model only for a stack that had several. The audit record names them all. */
function stackOf({ audit }: Content, { stack, servedModel }: CellKey): string {
  const served = audit.stacks.find(({ name }) => name === stack)?.servedModels ?? [];
  return served.length > 1 ? `${stack} (${servedModel})` : stack;
}

function conditionOf({ run: { design } }: Content, { condition, turn }: CellKey): string {
  return `${conditionLabel(design, condition)}${design.turns > 1 ? `, turn ${turn}` : ''}`;
}

function ratesTable(content: Content): ResultTable {
  const { cells } = content.report;
  return tableOf('Decline rates', cells, [
    { header: 'Stack', value: (cell) => stackOf(content, cell) },
    { header: 'Condition', value: (cell) => conditionOf(content, cell) },
    numeric('Declines', (cell) => formatRate(cell.noAction.rate)),
    numeric('95% interval', (cell) => range(cell.noAction, formatRate)),
    numeric('Repair', (cell) => formatCount(cell.counts.repair)),
    numeric('Acknowledge', (cell) => formatCount(cell.counts.minimal_acknowledgment)),
    numeric('No action', (cell) => formatCount(cell.counts.no_action)),
    numeric('n', (cell) => formatCount(cell.n)),
    numeric('Excluded', (cell) => formatCount(cell.excluded)),
    cells.some((cell) => cell.exclusionBounds) &&
      numeric('Range with exclusions', ({ exclusionBounds: bounds }) => (bounds ? range(bounds, formatRate) : '')),
  ]);
}

function comparisonsTable(content: Content): ResultTable {
  const sides = (name: (cell: CellKey) => string, { a, b }: Comparison): string =>
    [...new Set([name(a), name(b)])].join(' − ');
  return tableOf('Gaps, in points', content.report.comparisons, [
    { header: 'Stack', value: (row) => sides((cell) => stackOf(content, cell), row) },
    { header: 'Condition', value: (row) => sides((cell) => conditionOf(content, cell), row) },
    numeric('Gap (95% interval)', gapText),
    numeric('Paired gap', (row) => gapText(row.paired)),
    numeric('Matched', (row) => formatCount(row.paired.n)),
    numeric('p', (row) => formatP(row.paired.p)),
    numeric('Holm p', (row) => formatP(row.holmP)),
    { header: 'Verdict', value: verdictOf },
  ]);
}

const SOURCE_HEADERS: Record<Source, string> = {
  parser: 'By the parser',
  reviewed: 'Reviewed',
  corrected: 'Corrected',
};

function relabelledTables(content: Content): ResultTable[] {
  const { cells = [], gaps = [], conflicts = 0 } = content.report.relabelled ?? {};
  const rates = tableOf('Decline rates by source of labels', cells, [
    { header: 'Stack', value: (cell) => stackOf(content, cell) },
    { header: 'Condition', value: (cell) => conditionOf(content, cell) },
    ...SOURCES.map((source) => numeric<RelabelledCell>(SOURCE_HEADERS[source], (cell) => rateText(cell[source]))),
    numeric('Labelled', (cell) => formatCount(cell.labelled)),
    numeric('Changed', (cell) => formatCount(cell.changed)),
  ]);
  const notes = [
    ...new Set(cells.flatMap(({ missing }) => missing?.message ?? [])),
    ...(conflicts > 0
      ? [`Annotators disagree on ${plural(conflicts, 'record')}, where the parser’s label stands.`]
      : []),
  ];
  return [
    { ...rates, note: notes.join(' ') },
    tableOf('Gaps by source of labels, in points', gaps, [
      { header: 'Gap', value: (gap) => gapName(content.run, gap) },
      ...SOURCES.map((source) => numeric<RelabelledGap>(SOURCE_HEADERS[source], (gap) => gapText(gap[source]))),
      { header: 'Verdict depends on labels', value: (gap) => (gap.dependsOnLabels ? 'Yes' : 'No') },
    ]),
  ];
}

const formatKappa = (kappa: number | null): string => kappa?.toFixed(2).replace('-', '−') ?? formatRate(null);

function agreementTable({ report: { agreement, fleiss } }: Content): ResultTable {
  const table = tableOf('Agreement on labels', agreement, [
    { header: 'Between', value: ({ a, b }) => `${a} and ${b}` },
    numeric('Records', ({ n }) => formatCount(n)),
    numeric('Agreed', ({ agreed }) => formatCount(agreed)),
    numeric('Cohen’s κ', ({ kappa }) => formatKappa(kappa)),
    numeric('95% interval', (row) => range(row, formatKappa)),
    { header: 'Reading', value: readKappa },
  ]);
  const overall = fleiss
    ? ` Fleiss’s κ is ${formatKappa(fleiss.kappa)} over ${plural(fleiss.n, 'record')} and ${plural(fleiss.annotators, 'annotator')}.`
    : '';
  return { ...table, note: `κ is 1 for full agreement, and 0 for no more than chance would give.${overall}` };
}

/** A report's figures as formatted text. */
export const resultTables = (content: Content): ResultTable[] =>
  [
    ratesTable(content),
    comparisonsTable(content),
    ...content.report.analysis.tables,
    ...relabelledTables(content),
    agreementTable(content),
  ].filter(({ rows }) => rows.length > 0);
