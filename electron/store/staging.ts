import Database from 'better-sqlite3';
import type { Comment, Post } from '../../shared/corpus/thread.ts';

/** Kept as one JSON value, which crosses into SQLite and back faster than nine columns do. */
type CommentRow = [
  Comment['id'],
  Comment['parent'],
  Comment['author'],
  Comment['text'],
  Comment['created'],
  Comment['saved'],
  Comment['label'],
  Comment['kind'],
  dump: number | null,
];

const SCHEMA = `
  PRAGMA page_size = 16384;
  PRAGMA journal_mode = OFF;
  PRAGMA cache_size = -32000;
  CREATE TABLE posts (id TEXT UNIQUE, platform, community, title, text, author, commentCount, utterance);
  CREATE TABLE titles (id TEXT PRIMARY KEY, title) WITHOUT ROWID;
  CREATE TABLE comments (post TEXT, fields);
  BEGIN`;

/** Threads on their way into a corpus. SQLite removes a nameless database's file, even when the process is killed. */
export class Staging {
  readonly #db = new Database('').exec(SCHEMA);
  readonly #post = this.#db.prepare('INSERT OR IGNORE INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  readonly #title = this.#db.prepare('INSERT OR IGNORE INTO titles VALUES (?, ?)');
  readonly #comment = this.#db.prepare('INSERT INTO comments VALUES (?, ?)');

  /** False if it was there already. */
  addPost({ id, platform, community, title, text, author, commentCount, utterance = null }: Post): boolean {
    return this.#post.run(id, platform, community, title, text, author, commentCount, utterance).changes > 0;
  }

  addTitle(post: string, title: string): void {
    this.#title.run(post, title);
  }

  addComment({ post, id, parent, author, text, created, saved, label, kind }: Comment, dump: number | null): void {
    const fields: CommentRow = [id, parent, author, text, created, saved, label, kind, dump];
    this.#comment.run(post, JSON.stringify(fields));
  }

  /** In the order that the posts were read. A dump's comment with no time of saving counts as saved at its dump's end. */
  *threads(dumpEnds: (number | null)[], mostComments: number): Generator<{ post: Post; comments: Comment[] }> {
    this.#db.exec('CREATE INDEX comments_by_post ON comments (post); COMMIT');
    const posts = this.#db.prepare<[], Post>(
      `SELECT id, platform, community, coalesce(nullif(posts.title, ''), titles.title, '') AS title, text, author,
         commentCount, utterance
       FROM posts LEFT JOIN titles USING (id) ORDER BY posts.rowid`,
    );
    const rows = this.#db
      .prepare<[string], string>(`SELECT fields FROM comments WHERE post = ? ORDER BY rowid LIMIT ${mostComments}`)
      .pluck();
    for (const post of posts.iterate()) {
      const comments = rows.all(post.id).map((fields): Comment => {
        const [id, parent, author, text, created, saved, label, kind, dump]: CommentRow = JSON.parse(fields);
        return {
          post: post.id,
          id,
          parent,
          author,
          text,
          created,
          saved: saved ?? dumpEnds[dump ?? -1] ?? null,
          label,
          kind,
        };
      });
      yield { post, comments };
    }
  }

  close(): void {
    this.#db.close();
  }
}
