// The least that an import could do: parse the files and insert their rows. Usage: DATABASE FILE…
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import Database from 'better-sqlite3';
import { parse } from 'csv-parse';

const [path, ...files] = process.argv.slice(2);
const db = new Database(path);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = NORMAL');
db.exec('CREATE TABLE rows (id, parent, community, author, title, post, comment); BEGIN');
const insert = db.prepare('INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)');
for (const file of files) {
  const input = createReadStream(file);
  const isCsv = file.endsWith('.csv');
  for await (const item of isCsv ? input.pipe(parse({ columns: true })) : createInterface({ input })) {
    const row = isCsv ? item : JSON.parse(item);
    const { id, parent_id, author, title } = row;
    insert.run(
      id,
      parent_id,
      row.community ?? row.subreddit,
      author,
      title,
      row.post ?? row.selftext,
      row.comment ?? row.body,
    );
  }
}
db.exec('COMMIT').close();
