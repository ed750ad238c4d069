// Cells as forums, scripts and spreadsheets write them.
import type { Field } from '../../../shared/corpus/fields.ts';
import { isDeleted } from '../../../shared/corpus/response.ts';
import type { Comment, Post } from '../../../shared/corpus/thread.ts';
import { InputError } from '../../../shared/errors.ts';
import { ACTIONS, type Action, readAction } from '../../../shared/outcomes.ts';
import type { Cells } from '../columns.ts';

export const UNKNOWN = 'unknown';

/** Null for an empty cell, and for how Python, R and databases write one. */
export function present(cell: string | undefined): string | null {
  const text = cell?.trim();
  return !text || /^(None|null|NULL|NaN|nan|NA|N\/A|<NA>|\\N)$/.test(text) ? null : text;
}

/** Without Reddit's prefix, or the ".0" that pandas adds to a column of numbers with gaps. */
export const idOf = (cell: string | undefined): string | null =>
  present(cell)?.replace(/^t[13]_|(?<=^\d+)\.0$/, '') ?? null;

function authorOf(cell: string | undefined): string | null {
  const name = present(cell);
  return name === null || isDeleted(name) ? null : name.toLowerCase().replace(/^\/?u\//, '');
}

/** Seconds since 1970. Null for a spelling such as 01/02/2024, which could mean two days. */
export function secondsOf(cell: string | undefined): number | null {
  const text = cell?.trim() ?? '';
  if (/^\d{9,10}(\.\d*)?$/.test(text)) return Number(text);
  if (/^\d{12,13}$/.test(text)) return Number(text) / 1000;
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(?:UTC|(Z|[+-][\d:]+))?)?$/.exec(text) ?? [];
  return (day && Date.parse(`${day}T${time}${zone.length === 3 ? `${zone}:00` : zone}`) / 1000) || null;
}

export function labelOf(cell: string | undefined, where: string): Action | null {
  const given = present(cell);
  if (given === null || /^(unknown|n\/?a|-+)$/i.test(given)) return null;
  const label = readAction(given);
  if (label) return label;
  throw new InputError(
    `${where} has the label "${given}". A label is ${ACTIONS.join(', ')} or empty. If the column holds something else, leave it out (--column label=).`,
  );
}

/** The platform that the row names, or else that its community's prefix or its file makes plain. */
export function platformOf({ platform, community = '' }: Cells<Field>, implied: string): string {
  const prefix = /^\s*\/?(r|m|moltbook)\//i.exec(community)?.[1]?.toLowerCase();
  return present(platform)?.toLowerCase() ?? (prefix ? (prefix === 'r' ? 'reddit' : 'moltbook') : implied);
}

export function toPost(cells: Cells<Field>, implied: string): Post | null {
  const id = idOf(cells.id);
  if (id === null) return null;
  const platform = platformOf(cells, implied);
  const community = present(cells.community);
  const count = Number(present(cells.commentCount) ?? Number.NaN);
  return {
    id,
    platform,
    community: (platform === 'reddit' ? community?.replace(/^(\/?r\/)?/i, 'r/') : community) ?? UNKNOWN,
    title: present(cells.title) ?? '',
    text: present(cells.post) === null ? '' : (cells.post ?? ''),
    author: authorOf(cells.author),
    commentCount: Number.isFinite(count) ? count : null,
  };
}

export const toComment = (cells: Cells<Field>, where: string, kind: Comment['kind'] = 'threaded'): Comment => ({
  post: idOf(cells.postId) ?? '',
  id: idOf(cells.id),
  parent: cells.parent?.trimStart().startsWith('t3_') ? null : idOf(cells.parent),
  author: authorOf(cells.author),
  text: cells.comment ?? '',
  created: secondsOf(cells.created),
  saved: secondsOf(cells.saved),
  label: labelOf(cells.label, where),
  kind,
});
