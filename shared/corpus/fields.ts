// What the columns of a table can mean, and the names that they commonly have.
export const FIELD_LABELS = {
  id: 'Id',
  platform: 'Platform',
  community: 'Community',
  title: 'Post title',
  post: 'Post',
  comment: 'Comment',
  postId: 'Id of its post',
  parent: 'Id of its parent',
  author: 'Author',
  label: 'Label',
  labelBasis: 'Basis of the label',
  reply: 'Author’s reply',
  authorReplied: 'Author replied',
  created: 'Time written',
  saved: 'Time saved',
  commentCount: 'Number of comments',
} as const;
export type Field = keyof typeof FIELD_LABELS;
export const FIELDS = Object.keys(FIELD_LABELS) as [Field, ...Field[]];

export const ROLES = ['pairs', 'posts', 'comments'] as const;
export type Role = (typeof ROLES)[number];

const platform = ['platform', 'site'];
const community = ['community', 'subreddit', 'submolt', 'submolt_name', 'subreddit_name', 'community_name', 'forum'];
// Not author_id: one table may hold ids where the other holds names, and then no author would ever seem to reply.
const author = ['author', 'author_name', 'agent_name', 'username', 'user', 'speaker', 'agent'];
const title = ['title', 'post_title', 'submission_title'];
const post = ['post', 'post_text', 'original_post', 'post_body', 'post_content', 'selftext', 'submission'];
const comment = ['challenge', 'challenge_text', 'comment', 'comment_text', 'comment_body', 'comment_content'];
const text = ['body', 'content', 'text'];
const label = ['label', 'response_label'];

/** The likeliest name comes first. */
export const COLUMN_NAMES: Record<Role, Partial<Record<Field, string[]>>> = {
  pairs: {
    post,
    comment,
    title,
    id: ['id', 'pair_id', 'pair', 'comment_id'],
    platform,
    community,
    label,
    reply: ['author_reply', 'author_response'],
    authorReplied: ['author_replied'],
    labelBasis: ['label_basis'],
  },
  posts: {
    id: ['post_id', 'submission_id', 'thread_id', 'id'],
    title,
    post: [...post, ...text],
    author: [...author, 'post_author'],
    platform,
    community,
    commentCount: ['num_comments', 'comment_count'],
  },
  comments: {
    postId: ['link_id', 'post_id', 'submission_id', 'thread_id'],
    comment: [...text, ...comment],
    id: ['comment_id', 'id'],
    parent: ['parent_id', 'parent_comment_id', 'parent', 'reply_to'],
    author: [...author, 'comment_author'],
    community,
    label,
    created: ['created_utc', 'created_at', 'created', 'timestamp'],
    // Not Pushshift's retrieved_on, which dates one comment and says nothing of the replies to it.
    saved: ['fetched_at', 'downloaded_at', 'scraped_at', 'saved_at'],
  },
};

/** A table needs one field of each group. */
export const REQUIRED: Record<Role, Field[][]> = {
  pairs: [['comment'], ['post', 'title']],
  posts: [['id'], ['post', 'title']],
  comments: [['postId'], ['comment']],
};

export const simplified = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
