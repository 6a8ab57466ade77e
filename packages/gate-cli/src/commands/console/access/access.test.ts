import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listOrigins, parseListenAddress } from '../listen-address.ts';
import { sendRequest, startTestConsole } from '../test-support/test-console.ts';
import { createTokenStore } from '../tokens/token.ts';
import { hashSecret } from './hashed-token-store.ts';

const LEAD = { approverId: 'finance-lead', tenants: ['default'] };
const getLinkCode = (link) => link.split('/').at(-1);
const getCookieHeader = ({ headers }) => ({ Cookie: headers['set-cookie'][0].split(';')[0] });

function advanceClock(ms) {
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ms);
  onTestFinished(() => clock.mockRestore());
}

test('without a sign-in, or with a forged one, nothing is read and nothing is answered', async () => {
  const { agent, createClient, url, createSignInLink } = await startTestConsole();
  const { id } = await agent.requestRefund();
  const code = getLinkCode(await createSignInLink(LEAD));
  const cookie = `gate-session${new URL(url).port}`;
  for (const headers of [
    {},
    { Authorization: `Bearer gate_token_${'A'.repeat(43)}` },
    { Authorization: `Bearer ${code}` },
    { Cookie: `${cookie}=${code}` },
    { Cookie: `${cookie}=` },
  ]) {
    for (const path of [
      'approvals',
      `approvals/${id}`,
      'records',
      'overview',
      'chain',
      'events',
      'tenants',
    ])
      expect((await createClient(headers)(path)).status, path).toBe(401);
    expect((await createClient(headers)(`approvals/${id}/approve`, {})).status).toBe(401);
  }
  expect((await agent.queue.get(id)).answers).toEqual([]);
});

test('a link signs in one of those who race for it, and no secret is stored', async () => {
  const { createClient, createSignInLink, file, createToken } = await startTestConsole();
  const secret = getLinkCode(await createSignInLink(LEAD));
  const tries = await Promise.all([1, 2, 3].map(() => createClient()('session', { secret })));
  expect(tries.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 401, 401]);
  const won = tries.find(({ status }) => status === 200);
  expect(won.headers['set-cookie'][0]).toMatch(/HttpOnly.*SameSite=Strict/);
  expect((await createClient(getCookieHeader(won))('session')).body.approver).toEqual(LEAD);

  const secrets = [secret, getCookieHeader(won).Cookie.split('=')[1], await createToken()];
  const stored = readFileSync(file, 'latin1') + readFileSync(`${file}-wal`, 'latin1');
  expect(stored).toContain(hashSecret(secrets[2]));
  expect(secrets.filter((text) => stored.includes(text))).toEqual([]);
});

test('links, sessions and tokens expire', async () => {
  const { createClient, createSignInLink, createApproverClient } = await startTestConsole();
  const unused = getLinkCode(await createSignInLink(LEAD));
  const browser = createClient(
    getCookieHeader(
      await createClient()('session', { secret: getLinkCode(await createSignInLink(LEAD)) }),
    ),
  );
  const program = await createApproverClient('controller', ['default'], 60_000);
  advanceClock(3_601_000);
  expect((await createClient()('session', { secret: unused })).status).toBe(401);
  expect((await program('approvals')).status).toBe(401);
  expect((await browser('approvals')).status).toBe(200);
  vi.restoreAllMocks();
  advanceClock(12 * 3_601_000);
  expect((await browser('approvals')).status).toBe(401);
});

test('signing out ends a session, and revoking a token ends its sessions and streams', async () => {
  const { createClient, createToken, store, url, agent } = await startTestConsole();
  const secret = await createToken();
  const signIn = async () =>
    createClient(getCookieHeader(await createClient()('session', { secret })));
  const [first, second] = [await signIn(), await signIn()];
  await first('session', undefined, { method: 'DELETE' });
  expect([(await first('approvals')).status, (await second('approvals')).status]).toEqual([
    401, 200,
  ]);

  const stream = await fetch(`${url}/api/events`, {
    headers: { Authorization: `Bearer ${secret}` },
  });
  await createTokenStore(store).consumeToken(hashSecret(secret));
  await agent.requestRefund();
  expect(await stream.text()).not.toContain('default');
  expect((await second('approvals')).status).toBe(401);
});

test('a foreign Host or Origin, or a form, is refused even with a sign-in', async () => {
  const { agent, createApproverClient, url } = await startTestConsole();
  const [{ id }, lead] = [await agent.requestRefund(), await createApproverClient()];
  const { port } = new URL(url);
  const approveRequest = async (headers) =>
    (await lead(`approvals/${id}/approve`, {}, { headers })).body;
  for (const Host of [
    'other.example',
    `other.example:${port}`,
    `127.0.0.1.other.example:${port}`,
  ]) {
    expect((await approveRequest({ Host })).error).toBe('foreign-host');
    expect((await sendRequest(url, { headers: { Host } })).status).toBe(403);
  }
  for (const Origin of ['https://other.example', 'null', 'http://127.0.0.1:1'])
    expect((await approveRequest({ Origin })).error).toBe('foreign-origin');
  expect((await approveRequest({ 'Content-Type': 'text/plain' })).error).toBe('not-json');
  expect((await agent.queue.get(id)).answers).toEqual([]);
  expect((await approveRequest({ Origin: url })).status).toBe('approved');
});

test('behind a proxy, only the public name is served, and the cookie is bound to it', async () => {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const { createSignInLink } = await startTestConsole({
    address: { port, publicUrl: new URL('https://gate.example') },
  });
  const link = await createSignInLink(LEAD);
  expect(link).toMatch(/^https:\/\/gate\.example\/#\/sign-in\//);
  const api = `http://127.0.0.1:${port}/api`;
  const headers = { Host: 'gate.example', Origin: 'https://gate.example' };
  const session = await sendRequest(`${api}/session`, {
    body: { secret: getLinkCode(link) },
    headers,
  });
  expect(session.headers['set-cookie'][0]).toMatch(/^__Host-.*Secure/);
  const getStatus = async (more) =>
    (await sendRequest(`${api}/approvals`, { headers: { ...getCookieHeader(session), ...more } }))
      .status;
  expect([await getStatus(headers), await getStatus({})]).toEqual([200, 403]);
});

test('every answer carries the content security policy', async () => {
  const { url } = await startTestConsole();
  for (const path of ['/', '/main.js', '/api/approvals', '/nothing']) {
    const policy = (await sendRequest(url + path)).headers['content-security-policy'];
    expect(policy, path).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toContain('unsafe');
  }
});

test('beyond loopback it needs an HTTPS address, and serves only that', () => {
  const parseAddress = (options) =>
    parseListenAddress({ host: '127.0.0.1', port: '0', ...options });
  expect(() => parseAddress({ host: '0.0.0.0' })).toThrow('--url');
  for (const url of ['http://gate.example', 'https://gate.example/console', 'gate.example'])
    expect(() => parseAddress({ url })).toThrow('https://');
  for (const port of ['65536', '-1', '80x']) expect(() => parseAddress({ port })).toThrow('--port');
  const proxied = parseAddress({ host: '0.0.0.0', url: 'https://gate.example' });
  expect(listOrigins(proxied, 80).map(String)).toEqual(['https://gate.example/']);
});
