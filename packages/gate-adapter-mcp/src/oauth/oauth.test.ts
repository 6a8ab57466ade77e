import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { signIn, signOut } from '../index.ts';
import { startOAuthServer } from '../test-support/oauth-server.ts';
import { createTestProxy, getResultText } from '../test-support/test-proxy.ts';

async function setUp() {
  const provider = await startOAuthServer();
  const oauthDirectory = mkdtempSync(join(tmpdir(), 'gate-oauth-'));
  onTestFinished(() => rmSync(oauthDirectory, { recursive: true }));
  const server = { url: provider.url, oauthDirectory };
  /** `openCallback` stands for the browser, after the provider's redirect. */
  const completeSignIn = (options = {}, openCallback = fetch) =>
    signIn(server, {
      ...options,
      onAuthorizationUrl: (url) => {
        provider.query = Object.fromEntries(new URL(url).searchParams);
        void fetch(url, { redirect: 'manual' }).then(({ headers }) =>
          openCallback(new URL(headers.get('location'))),
        );
      },
    });
  return { provider, server, oauthDirectory, completeSignIn, ...createTestProxy(server) };
}

it('reaches a server only between sign-in and sign-out, with tokens in a private file', async () => {
  const { provider, server, oauthDirectory, completeSignIn, connect } = await setUp();
  await expect(connect()).rejects.toThrow(/gate login/);
  expect(provider.registrationCount).toBe(0);

  await completeSignIn();
  expect(provider.query).toMatchObject({ scope: 'notes', client_id: 'client-1' });
  const modes = readdirSync(oauthDirectory).map(
    (name) => statSync(join(oauthDirectory, name)).mode & 0o777,
  );
  expect(modes).toEqual([0o600]);
  const { call } = await connect();
  expect(getResultText(await call('read'))).toBe('call 1');

  await signOut(server);
  expect(getResultText(await call('read'))).toMatch(/gate login/);
  expect(provider.callCount).toBe(1);
});

it('refreshes an expired token once for all connections, and reports a revoked one', async () => {
  const { provider, completeSignIn, connect } = await setUp();
  await completeSignIn({ clientId: 'registered' });
  const clients = [await connect(), await connect()];
  provider.accessToken = 'expired';
  await Promise.all(clients.map(({ call }) => call('read')));
  expect(provider).toMatchObject({ callCount: 2, refreshCount: 1, registrationCount: 0 });

  Object.assign(provider, { accessToken: 'expired', refreshToken: 'revoked' });
  expect(getResultText(await clients[0].call('read'))).toMatch(/gate login/);
  expect(provider.callCount).toBe(2);
});

it('hides the access token in an error page', async () => {
  const { provider, completeSignIn, connect, log } = await setUp();
  await completeSignIn();
  const { call } = await connect();
  provider.isFailing = true;
  expect(getResultText(await call('read'))).toContain('Bearer [hidden]');
  expect(log.join()).not.toContain(provider.accessToken);
});

it('ignores a callback with another state', async () => {
  const { completeSignIn, connect } = await setUp();
  let status;
  await completeSignIn({}, async (url) => {
    ({ status } = await fetch(new URL('?code=other&state=other', url)));
    await fetch(url);
  });
  expect(status).toBe(400);
  expect(getResultText(await (await connect()).call('read'))).toBe('call 1');
});

it.each([
  [{ code: '', error: 'access_denied' }, /access_denied/],
  [{ iss: 'http://127.0.0.1/other' }, /issuer/i],
])('stores nothing after a callback with %o', async (query, expectedMessage) => {
  const { completeSignIn, oauthDirectory } = await setUp();
  const signingIn = completeSignIn({}, (url) => {
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return fetch(url);
  });
  await expect(signingIn).rejects.toThrow(expectedMessage);
  expect(readdirSync(oauthDirectory)).toEqual([]);
});
