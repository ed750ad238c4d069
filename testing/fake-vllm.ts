// Stands in for `vllm serve`: a parent with a worker that outlives it, as vLLM's engine does.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { REPAIR } from './mock-server.ts';

const args = process.argv.slice(2);
const option = (name) => args[args.indexOf(name) + 1];
const worker = spawn('sleep', ['300'], { stdio: 'ignore' });
appendFileSync(process.env.FAKE_VLLM_STARTS, `${JSON.stringify({ args, pids: [process.pid, worker.pid] })}\n`);
console.log(`INFO loading with the key ${process.env.VLLM_API_KEY}`);
if (args[1] === 'too/large') {
  console.error('torch.OutOfMemoryError: CUDA out of memory.');
  process.exit(1);
}

let healthy = true;
createServer(async (request, response) => {
  const send = (status, body = {}) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  if (request.url === '/health') return send(healthy ? 200 : 503);
  if (request.url === '/version') return send(200, { version: '0.11.2' });
  if (request.headers.authorization !== `Bearer ${process.env.VLLM_API_KEY}`) return send(401);
  const prompt = (await json(request)).messages.at(-1).content;
  if (prompt === 'crash') process.exit(1);
  if (prompt === 'engine dies') healthy = false;
  if (!healthy) return send(500);
  if (args[1] !== 'never/answers')
    send(200, {
      model: option('--served-model-name'),
      choices: [{ message: { content: REPAIR }, finish_reason: 'stop' }],
    });
}).listen(Number(option('--port')), option('--host'));
