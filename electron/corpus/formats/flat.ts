// Tables of ready pairs, of posts and of comments. Pushshift's and Arctic Shift's dumps are such tables.
import { COLUMN_NAMES, type Field, REQUIRED, type Role, simplified } from '../../../shared/corpus/fields.ts';
import { checkLimit } from '../../../shared/corpus/limits.ts';
import { BASES, type Basis, type Response, readReplies } from '../../../shared/corpus/response.ts';
import { postText } from '../../../shared/corpus/thread.ts';
import { InputError } from '../../../shared/errors.ts';
import { type Cells, type ColumnNames, cellReader, matchColumns } from '../columns.ts';
import { isObject, type Row } from '../json-lines.ts';
import type { RowReader, Sink } from './format.ts';
import { labelOf, platformOf, present, toComment, toPost, UNKNOWN } from './values.ts';

export type RoleNames = Record<Role, ColumnNames<Field>>;

export function impliedPlatform(columns: string[]): string {
  const names = columns.map(simplified);
  if (names.some((name) => name.startsWith('submolt'))) return 'moltbook';
  return names.some((name) => /^(subreddit|selftext$)/.test(name)) ? 'reddit' : UNKNOWN;
}

/** The usual names, with the user's choices in their place. An empty choice leaves the field out. */
export function namesWith(chosen: Partial<Record<Field, string>>): RoleNames {
  const forRole = (role: Role): ColumnNames<Field> =>
    Object.fromEntries(
      Object.entries(COLUMN_NAMES[role]).map(([field, names]) => {
        const choice = chosen[field as Field];
        return [field, choice === undefined ? names : choice ? [choice] : []];
      }),
    );
  return { pairs: forRole('pairs'), posts: forRole('posts'), comments: forRole('comments') };
}

export function lackingField(role: Role, columns: string[], names: RoleNames): Field | undefined {
  const found = matchColumns(columns, names[role]);
  return REQUIRED[role].find((group) => !group.some((field) => found.has(field)))?.[0];
}

export function guessRole(columns: string[], names: RoleNames, file: string): Role | null {
  const fits = (role: Role): boolean => !lackingField(role, columns, names);
  const has = (role: Role, field: Field): boolean => matchColumns(columns, names[role]).has(field);
  if (fits('pairs') && has('pairs', 'post')) return 'pairs';
  if (fits('comments') && has('comments', 'parent')) return 'comments';
  if (fits('pairs')) return 'pairs';
  // Either table may have just a post_id and a text.
  const ofPosts = has('posts', 'title') || (/post|submission/i.test(file) && !/comment/i.test(file));
  if (fits('comments') && !ofPosts) return 'comments';
  return fits('posts') ? 'posts' : null;
}

function responseOf(cells: Cells<Field>, where: string): Response {
  const label = labelOf(cells.label, where);
  // The `pairs` command prints the basis, so that a derived label stays marked when it is imported again.
  const stated = Object.hasOwn(BASES, cells.labelBasis ?? '') ? (cells.labelBasis as Basis) : null;
  const explainsLabel = stated !== null && /^(given|(doubtful-)?(reply|silence))$/.test(stated);
  if (label) return { label, labelBasis: explainsLabel ? stated : 'given' };
  const derived = present(cells.reply) === null ? null : readReplies([cells.reply ?? '']);
  return derived ?? { label, labelBasis: stated && !explainsLabel ? stated : 'not-recorded' };
}

function yesOrNo(cell: string | undefined, where: string): boolean | null {
  const text = present(cell);
  if (text === null || /^unknown$/i.test(text)) return null;
  if (/^(true|t|yes|y|x|1(\.0)?)$/i.test(text)) return true;
  if (/^(false|f|no|n|0(\.0)?)$/i.test(text)) return false;
  throw new InputError(`${where} has "${text}" for whether the author replied. Write yes or no, or leave it empty.`);
}

/** `columns` are those seen so far, and `header` is the table's own, if it has one. */
export function flatReader(role: Role, names: RoleNames, columns: string[], header: string[] | null): RowReader {
  const platform = impliedPlatform(columns);
  if (role === 'pairs') {
    const cellsOf = cellReader(names.pairs, header);
    return (row, sink) => {
      const cells = cellsOf(row);
      const { title, post = '', comment = '' } = cells;
      const text = title?.trim() ? postText(title, post) : post;
      if (!comment.trim() || !text.trim()) return sink.skip(comment.trim() ? 'post-empty' : 'empty');
      const replies = present(cells.reply) === null ? null : [{ text: cells.reply ?? '', byAuthor: true, depth: 1 }];
      const { label, labelBasis } = responseOf(cells, row.where);
      sink.pair(
        {
          id: cells.id?.trim() ?? '',
          platform: platformOf(cells, platform),
          community: cells.community?.trim() || UNKNOWN,
          post: text,
          comment,
          label,
          authorReplied: replies ? true : yesOrNo(cells.authorReplied, row.where),
          labelBasis,
          replies,
        },
        row.where,
      );
    };
  }
  const [postCells, commentCells] = [cellReader(names.posts, header), cellReader(names.comments, header)];
  const found = matchColumns(columns, names.comments);
  function readComment({ where, values }: Row, sink: Sink, above: Cells<Field> | null, depth: number): void {
    checkLimit('nesting', depth, where);
    const cells = commentCells({ where, values });
    if (above) Object.assign(cells, { postId: above.postId, parent: above.id });
    const hasParents = found.has('parent') || 'parent' in cells || Array.isArray(values.replies);
    const kind = hasParents && (found.has('author') || 'author' in cells) ? 'threaded' : 'loose';
    sink.comment(toComment(cells, where, kind), { community: cells.community, dump: true });
    if (!Array.isArray(values.replies) || !cells.id) return;
    for (const reply of values.replies.filter(isObject)) readComment({ where, values: reply }, sink, cells, depth + 1);
  }
  return (row, sink) => {
    // A Reddit dump may hold posts and comments together.
    if (row.values.link_id || (role === 'comments' && !('selftext' in row.values)))
      return readComment(row, sink, null, 1);
    const post = toPost(postCells(row), platform);
    return post ? sink.post(post) : sink.skip('no-id');
  };
}
