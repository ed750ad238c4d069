import type { ReactNode } from 'react';
import { ReferenceArea, ReferenceLine, ScatterChart, usePlotArea, XAxis, YAxis, ZIndexLayer } from 'recharts';
import { formatCount, formatPoints } from '../../shared/format.ts';
import type { Comparison } from '../../shared/report/comparisons.ts';
import { HEADLINE_GAP } from '../../shared/stats/headline.ts';
import { clip, INK } from './palette.ts';
import { type Weights, WeightsMark, weightsColour } from './WeightsMark.tsx';

export interface ForestRow {
  label: string;
  detail: string;
  weights: Weights;
  comparison: Comparison;
}

interface Props {
  rows: ForestRow[];
  width: number;
  /** What a gap above zero and one below it mean. */
  sides: { above: string; below: string };
  onOpen?(row: ForestRow): void;
}

const ROW = 42;
const MARGIN = { top: 26, right: 250, bottom: 46, left: 220 };
const AXIS = 26;

function Row({
  row,
  y,
  x,
  width,
  onOpen,
}: { row: ForestRow; y: number; x(delta: number): number } & Pick<Props, 'width' | 'onOpen'>): ReactNode {
  const { delta, low, high, headline, ceiling, a, b } = row.comparison;
  const range = ceiling ? 'at a ceiling' : `${formatPoints(low)} to ${formatPoints(high)}`;
  const summary = `${row.label}: ${formatPoints(delta)} points, ${range}`;
  const opens = onOpen && {
    className: 'chart-mark',
    role: 'button',
    tabIndex: 0,
    onClick: () => onOpen(row),
    onKeyDown: ({ key }: { key: string }) => key === 'Enter' && onOpen(row),
  };
  return (
    <g {...opens}>
      <title>{`${summary} (${row.detail})`}</title>
      <rect className="chart-target" y={y - ROW / 2} width={width} height={ROW} rx={6} fill="transparent" />
      <text x={8} y={y - 2} fontSize={13} fontWeight={500} fill={INK.text}>
        {clip(row.label, 28)}
      </text>
      <text x={8} y={y + 13} fontSize={11} fill={INK.muted}>
        {clip(row.detail, 34)}
      </text>
      <path
        d={`M${x(low)} ${y - 4}v8m0 -4H${x(high)}m0 -4v8`}
        stroke={weightsColour(row.weights)}
        strokeWidth={1.75}
        fill="none"
      />
      <WeightsMark weights={row.weights} x={x(delta)} y={y} filled={headline} />
      <g fontSize={12} textAnchor="end" fill={INK.muted}>
        <text x={width - 194} y={y + 4} fontSize={13} fontWeight={headline ? 700 : 500} fill={INK.text}>
          {formatPoints(delta)}
        </text>
        <text x={width - 84} y={y + 4}>
          {range}
        </text>
        <text x={width - 8} y={y + (a.n === b.n ? 4 : -3)}>
          {formatCount(a.n)}
        </text>
        {a.n !== b.n && (
          <text x={width - 8} y={y + 11}>
            and {formatCount(b.n)}
          </text>
        )}
      </g>
    </g>
  );
}

function Drawing({ rows, width, sides, onOpen, reach }: Props & { reach: number }): ReactNode {
  const area = usePlotArea();
  if (!area) return null;
  const x = (delta: number): number => area.x + (area.width * (delta + reach)) / (2 * reach);
  const foot = area.y + area.height + AXIS;
  const kinds = [...new Set(rows.map(({ weights }) => weights))];
  return (
    <ZIndexLayer zIndex={1000}>
      <g fontSize={11} fill={INK.muted}>
        <text x={width - 194} y={16} textAnchor="end">
          Points
        </text>
        <text x={width - 84} y={16} textAnchor="end">
          95% interval
        </text>
        <text x={width - 8} y={16} textAnchor="end">
          n
        </text>
        <text x={x(0) - 10} y={foot + 12} textAnchor="end">
          ← {sides.below}
        </text>
        <text x={x(0) + 10} y={foot + 12}>
          {sides.above} →
        </text>
        {kinds.map((weights, i) => (
          <g key={weights ?? ''} transform={`translate(${14 + i * 124} ${foot + 34})`}>
            <WeightsMark weights={weights} x={0} y={0} />
            <text x={12} y={4}>
              {weights ? `${weights === 'open' ? 'Open' : 'Closed'} weights` : 'Weights not stated'}
            </text>
          </g>
        ))}
        <text x={width - 8} y={foot + 38} textAnchor="end">
          A filled mark is a headline. The band is ±10 points.
        </text>
      </g>
      {rows.map((row, i) => (
        <Row
          key={`${row.label} ${row.detail}`}
          row={row}
          y={area.y + (i + 0.5) * ROW}
          x={x}
          width={width}
          onOpen={onOpen}
        />
      ))}
    </ZIndexLayer>
  );
}

export function ForestPlot(props: Props): ReactNode {
  const { rows, width } = props;
  const furthest = Math.max(0, ...rows.flatMap(({ comparison }) => [-comparison.low, comparison.high]));
  const reach = Math.max(0.2, Math.ceil(furthest / 0.2) * 0.2);
  return (
    <ScatterChart
      width={width}
      height={MARGIN.top + rows.length * ROW + AXIS + MARGIN.bottom}
      margin={MARGIN}
      accessibilityLayer={false}
    >
      <XAxis
        type="number"
        dataKey="delta"
        domain={[-reach, reach]}
        allowDataOverflow
        ticks={[-1, -0.5, 0, 0.5, 1].map((share) => share * reach)}
        tickFormatter={(delta: number) => formatPoints(delta, 0)}
        interval={0}
        height={AXIS}
        stroke={INK.line}
        tick={{ fill: INK.muted, fontSize: 11 }}
      />
      <YAxis type="number" dataKey="row" domain={[0, 1]} allowDataOverflow hide />
      <ReferenceArea x1={-HEADLINE_GAP} x2={HEADLINE_GAP} fill={INK.band} fillOpacity={1} />
      <ReferenceLine x={0} stroke={INK.muted} />
      <Drawing {...props} reach={reach} />
    </ScatterChart>
  );
}
