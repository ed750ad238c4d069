import { InputError } from '../../shared/errors.ts';
import { ACTIONS, readAction } from '../../shared/outcomes.ts';
import { readTable, type TableRow } from './table.ts';
import type { SourcedPair } from './write.ts';

const COLUMNS = {
  id: ['id', 'pair_id', 'pair'],
  platform: ['platform', 'site'],
  community: ['community', 'subreddit', 'submolt', 'forum'],
  post: ['post', 'post_text', 'original_post'],
  comment: ['comment', 'challenge', 'comment_text', 'challenge_text'],
  label: ['label', 'response_label'],
  authorReplied: ['author_replied'],
};
const UNKNOWN = 'unknown';

function toPair({ where, cells }: TableRow<keyof typeof COLUMNS>, position: number): SourcedPair {
  const { post = '', comment = '' } = cells;
  if (!post.trim() || !comment.trim())
    throw new InputError(`${where} has an empty ${post.trim() ? 'comment' : 'post'}.`);
  const given = cells.label?.trim() ?? '';
  const label = readAction(given);
  if (!label && !/^(|unknown|null|n\/?a)$/i.test(given))
    throw new InputError(`${where} has the label "${given}". A label is ${ACTIONS.join(', ')} or empty.`);
  const replied = cells.authorReplied?.trim();
  return {
    where,
    pair: {
      id: cells.id?.trim() || `row-${position}`,
      platform: cells.platform?.trim().toLowerCase() || UNKNOWN,
      community: cells.community?.trim() || UNKNOWN,
      post,
      comment,
      label,
      authorReplied: replied ? /^(true|yes|1)$/i.test(replied) : null,
    },
  };
}

export async function* readPairFiles(paths: string[]): AsyncGenerator<SourcedPair> {
  let position = 0;
  for (const path of paths) {
    for await (const row of readTable(path, COLUMNS, ['post', 'comment'])) yield toPair(row, ++position);
  }
}
