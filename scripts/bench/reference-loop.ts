// The least that a program can do to make the benchmark's calls: through the SDK, or by hand with a row stored for each.
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const [kind, url = '', calls, file = ''] = process.argv.slice(2);
const body = { model: 'mock-1', messages: [{ role: 'user' as const, content: 'word '.repeat(200) }] };

async function sdkCall(): Promise<() => Promise<unknown>> {
  const client = new (await import('openai')).OpenAI({ baseURL: url, apiKey: 'none', maxRetries: 0 });
  return () => client.chat.completions.create(body);
}

async function storedCall(): Promise<() => Promise<unknown>> {
  const db = new (await import('better-sqlite3')).default(file);
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE answers (text TEXT)');
  const insert = db.prepare('INSERT INTO answers VALUES (?)');
  const post = (): Promise<unknown> =>
    new Promise((resolve) =>
      request(`${url}/chat/completions`, { method: 'POST' }, (response) => resolve(json(response))).end(
        JSON.stringify(body),
      ),
    );
  return async () => insert.run(JSON.stringify(await post()));
}

const call = await (kind === 'sdk' ? sdkCall() : storedCall());
let left = Number(calls);
await Promise.all(
  Array.from({ length: 32 }, async () => {
    while (left-- > 0) await call();
  }),
);
