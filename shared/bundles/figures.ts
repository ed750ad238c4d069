import { FirstFew } from './verification.ts';

/** Sentences, formatted tables, chart layouts and advice, which a later release may change. */
const PROSE = new Set(['statements', 'tables', 'charts', 'warnings', 'cautions', 'checklist', 'text', 'label']);
/** Another processor may round a square root differently. */
const TOLERANCE = 1e-9;

export interface FigureCheck {
  differences: string[];
  /** Whether sentences differ from those that this release writes. */
  reworded: boolean;
  /** Fields that this release does not compute. */
  unknown: string[];
}

type Tree = Record<string, unknown>;
const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;
const shown = (value: unknown): string => (isTree(value) ? 'a group of figures' : JSON.stringify(value).slice(0, 80));

function rowName(row: unknown): string {
  const side = isTree(row) && isTree(row.a) ? row.a : row;
  return isTree(side) && typeof side.stack === 'string' && typeof side.condition === 'string'
    ? ` (${side.stack}, ${side.condition})`
    : '';
}

/**
 * Compares each figure and name that a bundle states with the recomputed one.
 * Fields that only the recomputed side has are no difference: a later release reports more.
 */
export function compareFigures(file: string, stated: unknown, recomputed: unknown): FigureCheck {
  const differences = new FirstFew();
  const unknown = new Set<string>();
  let reworded = false;

  function walk(path: string, says: unknown, is: unknown): void {
    const differ = (a: string, b: string): void =>
      differences.add(`${file}: ${path.slice(1)} is ${a}, but the records give ${b}.`);
    if (Array.isArray(says) && Array.isArray(is)) {
      if (says.length !== is.length) differ(`a list of ${says.length}`, `${is.length}`);
      else for (const [i, row] of says.entries()) walk(`${path}[${i}]${rowName(is[i])}`, row, is[i]);
    } else if (isTree(says) && isTree(is) && !Array.isArray(says) && !Array.isArray(is)) {
      for (const [key, value] of Object.entries(says)) {
        if (!Object.hasOwn(is, key)) unknown.add(key);
        else if (PROSE.has(key)) reworded ||= JSON.stringify(value) !== JSON.stringify(is[key]);
        else walk(`${path}.${key}`, value, is[key]);
      }
    } else if (typeof says === 'number' && typeof is === 'number') {
      if (Math.abs(says - is) > TOLERANCE * Math.max(1, Math.abs(is))) differ(shown(says), shown(is));
    } else if (says !== is) differ(shown(says), shown(is));
  }

  // As JSON, so that both sides have lost the same things.
  walk('', stated, JSON.parse(JSON.stringify(recomputed)));
  return { differences: differences.messages, reworded, unknown: [...unknown] };
}
