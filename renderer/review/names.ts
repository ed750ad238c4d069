import { conditionLabel } from '../../shared/experiments/design.ts';
import type { CellKey } from '../../shared/report/data.ts';
import { PARSER } from '../../shared/review/labels.ts';
import type { Run } from '../../shared/run.ts';

/** What sets a cell apart within its stack. */
export const settingOf = ({ design }: Run, { condition, turn }: Pick<CellKey, 'condition' | 'turn'>): string =>
  design.turns > 1 ? `Turn ${turn}` : conditionLabel(design, condition);

export const raterName = (name: string): string => (name === PARSER ? 'the parser' : name);
