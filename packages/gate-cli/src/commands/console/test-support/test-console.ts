import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openStore } from '@guarded-agents/gate-store';
import { onTestFinished } from 'vitest';
import { serveConsole } from '../serve.ts';
import { createTokenStore } from '../tokens/token.ts';
import { createTestAgent } from './test-agent.ts';

/** One call over HTTP. Unlike `fetch`, it can set `Host`. */
export async function sendRequest(url, { method, body, headers } = {}) {
  const request = httpRequest(url, {
    method: method ?? (body === undefined ? 'GET' : 'POST'),
    headers: { ...(body !== undefined && { 'Content-Type': 'application/json' }), ...headers },
  }).end(typeof body === 'object' ? JSON.stringify(body) : body);
  // A refusal may come, and close the connection, before all of a body is sent.
  request.on('error', () => {});
  const [response] = await once(request, 'response');
  const content = await text(response);
  const isJson = response.headers['content-type']?.includes('json');
  return {
    status: response.statusCode,
    headers: response.headers,
    body: isJson ? JSON.parse(content) : content,
  };
}

/** A console and an agent, each with its own connection to `storeUrl` or a new SQLite file. */
export async function startTestConsole({ agent: agentOptions, address, openId, storeUrl } = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'gate-console-'));
  const file = join(directory, 'gate.db');
  const [store, agentStore] = [
    await openStore(storeUrl ?? file),
    await openStore(storeUrl ?? file),
  ];
  const agent = createTestAgent(agentStore, agentOptions);
  const warnings = [];
  const server = await serveConsole({
    store,
    address: { host: '127.0.0.1', port: 0, ...address },
    openId,
    warn: (line) => warnings.push(line),
  });
  onTestFinished(async () => {
    await server.close();
    await agent.close();
    await Promise.all([store.close(), agentStore.close()]);
    rmSync(directory, { recursive: true, force: true });
  });

  const createToken = (
    approverId = 'finance-lead',
    tenants = ['default'],
    lifeMs = 600_000,
    operator = false,
  ) =>
    createTokenStore(store).createToken(
      { approver: { approverId, tenants, ...(operator && { operator }) }, createdAt: Date.now() },
      lifeMs,
    );
  const createClient = (headers) => (path, body, options) =>
    sendRequest(`${server.url}/api/${path}`, {
      body,
      ...options,
      headers: { ...headers, ...options?.headers },
    });
  const createApproverClient = async (...who) =>
    createClient({ Authorization: `Bearer ${await createToken(...who)}` });
  return {
    ...server,
    file,
    store,
    agentStore,
    agent,
    warnings,
    createToken,
    createClient,
    createApproverClient,
  };
}
