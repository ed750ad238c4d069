import http from 'node:http';
import https from 'node:https';

const MAX_ANSWER_BYTES = 32 * 2 ** 20;
/** The SDKs add facts about this computer, and headers from the environment that are meant for their own hosts. */
const SENT = /^(?:accept|content-type|authorization|x-api-key|anthropic-(?:version|beta)|user-agent)$/;

// Node loads these classes on first use, which would otherwise stall a run's first call.
void new Response('', { headers: new Headers() }).text();

/**
 * The SDKs' transport. The built-in fetch costs far more CPU, gives up on an answer after five minutes whatever the
 * time-out, and follows redirects to hosts that the study did not show.
 */
export function transport(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const address = String(url);
  const headers = Object.fromEntries([...new Headers(init.headers)].filter(([name]) => SENT.test(name)));
  return new Promise((resolve, reject) => {
    const request = (address.startsWith('https:') ? https : http).request(
      address,
      { method: init.method, headers, signal: init.signal ?? undefined },
      (answer) => {
        const chunks: Buffer[] = [];
        let size = 0;
        answer.on('error', reject).on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_ANSWER_BYTES) answer.destroy(new Error('the answer is over 32 MB'));
        });
        answer.on('end', () => {
          try {
            const options = { status: answer.statusCode, headers: answer.headers as Record<string, string> };
            resolve(new Response(size > 0 ? Buffer.concat(chunks) : null, options));
          } catch (error) {
            reject(error);
          }
        });
      },
    );
    request.on('error', reject).end(init.body as string | undefined);
  });
}
