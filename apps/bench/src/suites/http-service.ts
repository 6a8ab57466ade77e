import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { startPostgres } from '../../../../packages/gate-store/src/test-support/postgres.ts';
import { compareTimings, type Row } from '../harness/index.ts';

const CALLS_PER_RUN = 20;
// V8 needs thousands of requests to optimise a server. A durable store's time is mostly I/O.
const WARM_UP_MS = 10_000;
const DURABLE_WARM_UP_MS = 2000;
const agent = new Agent({ keepAlive: true });
const headers = { Authorization: 'Bearer bench' };

type Post = (url: string, body: object) => Promise<Record<string, unknown>>;

const postWithHttp: Post = async (url, body) => {
  const sent = request(url, { method: 'POST', agent, headers }).end(JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [NodeJS.ReadableStream];
  return (await json(response)) as Record<string, unknown>;
};

const postWithFetch: Post = async (url, body) => {
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  return (await response.json()) as Record<string, unknown>;
};

async function startContestant(resources: DisposableStack, target: string, post = postWithHttp) {
  const child = fork(new URL('http-service/server-process.ts', import.meta.url), [target]);
  resources.defer(() => child.kill());
  const [url] = (await once(child, 'message')) as [string];
  let callCount = 0;
  return async () => {
    const run = {
      conversationId: `chat-${Math.floor(callCount / CALLS_PER_RUN)}`,
      userId: 'user-1',
    };
    const toolArgs = { orderId: `A-${callCount}` };
    const call = { run, callId: `call-${callCount++}`, toolName: 'lookup_order', toolArgs };
    const { executionId } = await post(`${url}/v1/authorize`, call);
    const result = { ...toolArgs, status: 'shipped' };
    assert.equal((await post(`${url}/v1/complete`, { executionId, result })).decision, 'allow');
  };
}

/** One authorize and complete pair, from a keep-alive client to a server in another process. */
export default async function measureHttpService(): Promise<Row[]> {
  using resources = new DisposableStack();
  const directory = resources.use(mkdtempDisposableSync(join(tmpdir(), 'gate-bench-')));
  const postgres = await startPostgres();
  try {
    const cases = [
      { feature: 'Authorize and complete, in memory', target: 'memory', limit: { atMost: 1.5 } },
      { feature: 'The same, with fetch as the client', target: 'memory', post: postWithFetch },
      { feature: 'Two requests to a hono route that only parses its JSON body', target: 'parse' },
      {
        feature: 'Authorize and complete, SQLite, with the log',
        target: join(directory.path, 'gate.db'),
        warmUpMs: DURABLE_WARM_UP_MS,
      },
      {
        feature: 'Authorize and complete, PostgreSQL, with the log',
        target: await postgres.createDatabase(),
        warmUpMs: DURABLE_WARM_UP_MS,
      },
    ];
    const rows: Row[] = [];
    for (const { feature, target, post, limit, warmUpMs = WARM_UP_MS } of cases) {
      const contestants = {
        empty: await startContestant(resources, 'empty', post),
        measured: await startContestant(resources, target, post),
      };
      const times = await compareTimings(contestants, { rounds: 51, batchMs: 50, warmUpMs });
      const baseline = { name: 'two requests to an empty hono route', value: times.empty };
      rows.push({ feature, interface: 'HTTP', value: times.measured, baseline, limit });
    }
    return rows;
  } finally {
    resources.dispose();
    agent.destroy();
    await postgres.remove();
  }
}
