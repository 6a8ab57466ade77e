import { expect, test, vi } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';
import { sendRequest } from './test-support/test-console.ts';

test('gate console prints its link, takes tokens until they are revoked, and stops cleanly', async () => {
  const { start, gate } = createProject();
  const { child, printed, done } = start('console', '--port', '0', '--json', '--as', 'controller');
  await vi.waitUntil(() => printed.stdout.includes('\n') || printed.stderr, 100_000);
  expect(printed.stderr).toBe('');
  const { url, link } = JSON.parse(printed.stdout);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await sendRequest(url)).body).toContain('main.js');
  expect((await sendRequest(`${url}/api/approvals`)).status).toBe(401);
  const session = await sendRequest(`${url}/api/session`, {
    body: { secret: link.split('/').at(-1) },
  });
  expect(session.body.approver).toEqual({ approverId: 'controller', tenants: 'all' });

  const token = (await gate('tokens', 'create', 'auditor', '--tenant', 'north')).stdout.trim();
  const listApprovals = () =>
    sendRequest(`${url}/api/approvals`, { headers: { Authorization: `Bearer ${token}` } });
  expect((await listApprovals()).body).toEqual({ requests: [], waiting: 0, capped: false });
  const listed = JSON.parse((await gate('tokens', 'list', '--json')).stdout);
  expect(listed).toMatchObject([{ approverId: 'auditor', tenants: ['north'] }]);
  expect((await gate('tokens', 'revoke', listed[0].id)).status).toBe(0);
  expect((await listApprovals()).status).toBe(401);

  child.kill('SIGINT');
  expect(await done).toMatchObject({ status: 0, stderr: '' });
}, 240_000);

test('a mistyped store is an error, and not an empty inbox', async () => {
  const { status, stderr } = await createProject().gate(
    'console',
    '--port',
    '0',
    '--store',
    'gaet.db',
  );
  expect(status).toBe(2);
  expect(stderr).toContain('gaet.db');
});
