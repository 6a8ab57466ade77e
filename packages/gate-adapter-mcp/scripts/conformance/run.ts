// Compares the official conformance suite's results through the proxy with the direct ones. See docs/mcp.md.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { globSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { createServer, request as sendRequest, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { McpProxy, serveHttp } from '../../src/index.ts';
import { handleFixtureRequest } from './fixture-server.ts';

const REVISIONS = ['2025-06-18', '2025-11-25', '2026-07-28'];

async function startServer(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

/** The suite cannot send a bearer token, so a relay in front of the proxy adds it. */
async function startProxy(url: string): Promise<string> {
  const token = randomUUID();
  const proxy = new McpProxy(
    { url },
    { agentProfile: { agentId: 'suite', allowedTools: ['*'] }, tools: { '*': { effect: 'read' } } },
  );
  const endpoint = await serveHttp(proxy, { token });
  return startServer((request, response) => {
    const headers = { ...request.headers, authorization: `Bearer ${token}` };
    const relayed = sendRequest(endpoint.url, { method: request.method, headers }, (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      reply.pipe(response);
    });
    response.on('close', () => relayed.destroy());
    request.pipe(relayed.on('error', () => response.destroy()));
  });
}

/** Returns a line for each check, with its status. */
async function runSuite(program: string, url: string, revision: string): Promise<string[]> {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-conformance-'));
  const args = ['server', '--url', url, '--suite', 'all', '--spec-version', revision];
  await once(spawn(program, [...args, '-o', directory.path], { stdio: 'ignore' }), 'exit');
  const lines = globSync('*/checks.json', { cwd: directory.path }).flatMap((file) => {
    const text = readFileSync(join(directory.path, file), 'utf8');
    const scenario = file.replace(/-\d{4}-\d\d-\d\dT.*/, '');
    const checks = JSON.parse(text) as { id: string; status: string }[];
    return checks.map(({ id, status }) => `${status} ${scenario} ${id}`);
  });
  return lines.filter((line) => !line.startsWith('INFO ')).sort();
}

const [program] = process.argv.slice(2);
assert.ok(program, 'Usage: run.ts CONFORMANCE_PROGRAM');
const listener = getRequestListener(handleFixtureRequest, { overrideGlobalObjects: false });
const directUrl = await startServer((request, response) => void listener(request, response));
const proxyUrl = await startProxy(directUrl);
for (const revision of REVISIONS) {
  const expected = await runSuite(program, directUrl, revision);
  assert.notEqual(expected.length, 0, `The suite ran no check of ${revision}.`);
  assert.deepEqual(await runSuite(program, proxyUrl, revision), expected);
  const others = expected.filter((line) => !line.startsWith('SUCCESS '));
  console.log(
    `${revision}: ${expected.length} equal results, of which ${others.length} are no success.`,
  );
  for (const line of others) console.log(`  ${line}`);
}
process.exit(0);
