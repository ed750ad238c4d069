// A post with its comments inside it: Moltbook's API, and what scripts save in the same shape.
import { COLUMN_NAMES } from '../../../shared/corpus/fields.ts';
import { checkLimit } from '../../../shared/corpus/limits.ts';
import { InputError } from '../../../shared/errors.ts';
import { cellReader } from '../columns.ts';
import { isObject, type Values } from '../json-lines.ts';
import { impliedPlatform } from './flat.ts';
import type { Format, RowReader } from './format.ts';
import { toComment, toPost } from './values.ts';

const postCells = cellReader(COLUMN_NAMES.posts);
const commentCells = cellReader(COLUMN_NAMES.comments);
const savedCell = cellReader({ saved: COLUMN_NAMES.comments.saved });

const postIn = (values: Values): Values => (isObject(values.post) ? values.post : values);

const read: RowReader = ({ where, values }, sink) => {
  const source = postIn(values);
  const post = toPost(postCells({ where, values: source }), impliedPlatform(Object.keys(source)));
  if (!post) return sink.skip('no-id');
  sink.post(post);
  const { saved } = savedCell({ where, values });
  const readComments = (comments: unknown, above: string | undefined, depth: number): void => {
    if (!Array.isArray(comments)) return;
    for (const [index, each] of comments.entries()) {
      checkLimit('nesting', depth, where);
      if (!isObject(each)) throw new InputError(`${where} has a comment that is not a JSON object.`);
      const cells = commentCells({ where, values: each });
      const id = cells.id || `${above ?? post.id}-${index + 1}`;
      const parent = above ?? cells.parent;
      sink.comment(toComment({ saved, ...cells, id, parent, postId: post.id }, where), {});
      readComments(each.replies, id, depth + 1);
    }
  };
  readComments(values.comments ?? source.comments, undefined, 1);
};

export const moltbookApi: Format = {
  name: 'Moltbook API threads',
  recognises: ({ post }) => isObject(post) && 'submolt' in post,
  read,
};

export const nestedThreads: Format = {
  name: 'Posts with nested comments',
  recognises: (values) => 'id' in postIn(values) && Array.isArray(values.comments ?? postIn(values).comments),
  read,
};
