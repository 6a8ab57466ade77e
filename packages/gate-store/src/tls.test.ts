import { Socket } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openStore } from './index.ts';
import { parseSocketUrl } from './test-support/postgres.ts';
import { useStoreFixtures } from './test-support/store-fixture.ts';

const { createFixture } = useStoreFixtures();

/** Opens `host` with every connection redirected to the test server, which has no TLS. */
async function openRedirectedStore(host, query = '') {
  const { url } = await createFixture('PostgreSQL');
  const { database, directory } = parseSocketUrl(url);
  const socketPath = join(directory, '.s.PGSQL.5432');
  const { connect } = Socket.prototype as unknown as { connect: (path) => Socket };
  const spy = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function () {
    return connect.call(this, socketPath);
  });
  onTestFinished(() => spy.mockRestore());
  const store = await openStore(`postgres://gate@${host}/${database}${query}`);
  await store.close();
  return 'opened';
}

it.each([
  ['db.test', ''],
  ['192.0.2.1', ''],
  ['127.0.0.1.test', ''],
  ['localhost', '?host=db.test'],
  ['db.test', '?sslmode='],
])('refuses plaintext to the remote host %s%s', async (host, query) => {
  await expect(openRedirectedStore(host, query)).rejects.toThrow(/TLS.*sslmode=disable/);
});

it.each([
  ['db.test', '?sslmode=disable'],
  ['localhost', ''],
  ['127.0.0.1', ''],
  ['[::1]', ''],
])('allows plaintext to %s%s', async (host, query) => {
  expect(await openRedirectedStore(host, query)).toBe('opened');
});
