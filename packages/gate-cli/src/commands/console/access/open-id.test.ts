import { expect, onTestFinished, test, vi } from 'vitest';
import { createProject } from '../../../test-support/run-gate.ts';
import { launchBrowser } from '../test-support/browser.ts';
import { startProvider } from '../test-support/provider.ts';
import { sendRequest, startTestConsole } from '../test-support/test-console.ts';
import { readOpenIdSettings } from './open-id-settings.ts';

const LEAD = { id: 'finance-lead', identity: 'lead@example.com' };
const readSettings = (settings) =>
  readOpenIdSettings(createProject({ 'oidc.yaml': settings }).path('oidc.yaml'));

test('a listed account signs in through the provider and lands on the request, and nobody else does', async () => {
  vi.stubEnv('GATE_OIDC_CLIENT_SECRET', 'test-only');
  const { issuer, account, registerClient } = await startProvider();
  const openId = await readSettings({ issuer, clientId: 'gate', approvers: [LEAD] });
  const { url, agent, warnings, createSignInLink, createClient } = await startTestConsole({
    openId,
  });
  registerClient(url);
  const { id } = await agent.requestRefund();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const callbacks = [];
  page.on('request', (sent) => sent.url().includes('/callback?') && callbacks.push(sent.url()));
  const signInAs = (claims) => {
    Object.assign(account, claims);
    return page.getByText('Continue with your work account').click();
  };

  await page.goto(`${url}/#/requests/default/${id}`);
  await signInAs({ email: 'stranger@example.com' });
  await page.getByText('not on the list of approvers').waitFor();
  await signInAs({ email: 'lead@example.com', email_verified: false });
  await page.getByText('did not succeed').waitFor();
  expect(warnings.at(-1)).toContain('has not verified');
  await signInAs({ email: 'Lead@example.com', email_verified: true });
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.getByText('Approved by you').waitFor();
  expect((await agent.queue.get(id)).answers).toMatchObject([{ approverId: 'finance-lead' }]);

  // The provider's answer is no good again: not without an attempt, nor with another's.
  const attempt = (await sendRequest(`${url}/oidc/start`)).headers['set-cookie'][0].split(';')[0];
  for (const headers of [{}, { Cookie: attempt }]) {
    const replayed = await sendRequest(callbacks.at(-1), { headers });
    expect(replayed.headers.location).toBe('/#/refused/failed');
    expect(String(replayed.headers['set-cookie'])).not.toContain('gate-session');
  }

  const link = await createSignInLink({ approverId: 'controller', tenants: 'all' });
  expect((await createClient()('session', { secret: link.split('/').at(-1) })).status).toBe(401);

  openId.approvers.clear();
  expect(await page.evaluate(async () => (await fetch('/api/approvals')).status)).toBe(401);
}, 240_000);

test.each([
  [{ issuer: 'http://login.example' }, 'https://'],
  [{ clientSecret: 'x' }, 'clientSecret'],
  [{ approvers: [] }, 'approvers'],
  [{ approvers: [LEAD, { id: 'other', identity: 'LEAD@example.com' }] }, 'listed twice'],
])('the settings %j are refused', async (override, message) => {
  const settings = { issuer: 'https://login.example', clientId: 'gate', approvers: [LEAD] };
  await expect(readSettings({ ...settings, ...override })).rejects.toThrow(message);
});
