import { cellReader } from '../columns.ts';
import { isObject, type Values } from '../json-lines.ts';
import type { Format } from './format.ts';
import { idOf, present, toComment, toPost, UNKNOWN } from './values.ts';

const utteranceCells = cellReader({
  id: ['id'],
  postId: ['conversation_id', 'root'],
  parent: ['reply-to'],
  author: ['speaker', 'user'],
  comment: ['text'],
  created: ['timestamp'],
});
const metaCells = cellReader({ community: ['subreddit'], title: ['title'] });

/** Older corpora keep a conversation's fields directly under its id. */
const metaOf = (value: unknown): Values => (isObject(value) ? (isObject(value.meta) ? value.meta : value) : {});

export const convokitUtterances: Format = {
  name: 'ConvoKit utterances',
  recognises: (first) =>
    ('reply-to' in first || 'reply_to' in first) && ('conversation_id' in first || 'root' in first) && 'text' in first,
  read(row, sink) {
    const cells = utteranceCells(row);
    const { community, title } = metaCells({ where: row.where, values: metaOf(row.values) });
    if (present(cells.parent) !== null) return sink.comment(toComment(cells, row.where), { community, dump: true });
    const post = toPost(
      { id: cells.postId ?? cells.id, author: cells.author, post: cells.comment, title, community },
      community ? 'reddit' : UNKNOWN,
    );
    // A conversation's id need not be that of its first utterance, to which top-level comments reply.
    if (post) sink.post({ ...post, utterance: idOf(cells.id) });
    else sink.skip('no-id');
  },
};

export const convokitTitles: Format = {
  name: 'ConvoKit conversations',
  recognises(first) {
    const conversations = Object.values(first);
    return conversations.every(isObject) && conversations.some((each) => typeof metaOf(each).title === 'string');
  },
  read({ where, values }, sink) {
    for (const [id, conversation] of Object.entries(values))
      sink.title(idOf(id) ?? id, metaCells({ where, values: metaOf(conversation) }).title ?? '');
  },
};
