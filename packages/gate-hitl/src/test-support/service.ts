import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { ApprovalQueue } from '../index.ts';

/** A server on loopback. `answer` gives `[status, json, headers]`, unless `failures` has one waiting. */
export async function startService(answer) {
  const [received, failures] = [[], []];
  const server = createServer((request, response) => {
    void text(request).then((raw) => {
      const message = { path: request.url, headers: request.headers, raw, body: JSON.parse(raw) };
      const [status, json = {}, headers = {}] = failures.shift() ?? answer(message);
      received.push({ ...message, status, reply: json });
      response.writeHead(status, headers).end(JSON.stringify(json));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  const waitForMessage = (count) =>
    vi.waitUntil(() => received[count - 1], { timeout: 30_000, interval: 10 });
  return { url: `http://127.0.0.1:${server.address().port}`, received, failures, waitForMessage };
}

/** One process's queue, with a channel that is closed after the test. */
export function createQueue(channel, store, options = {}) {
  onTestFinished(() => channel.close());
  return new ApprovalQueue({ store, channels: [channel], ...options });
}
