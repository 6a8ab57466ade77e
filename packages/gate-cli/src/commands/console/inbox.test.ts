import { judgePlugin } from '@guarded-agents/gate-judge';
import { expect, test, vi } from 'vitest';
import {
  ALLOW,
  ESCALATE,
  startEndpoint,
} from '../../../../gate-judge/src/test-support/judged-agent.ts';
import { getButton, PHONE, useBrowser, waitForText } from './test-support/browser.ts';
import { createTestAgent } from './test-support/test-agent.ts';
import { startTestConsole } from './test-support/test-console.ts';

vi.setConfig({ testTimeout: 240_000 });

const { openPage, openSignedInPage } = useBrowser();
const PARTNER = 'billing@partner.test';

const getLink = (page, name) => page.getByRole('link', { name, exact: true });

/** The delay before the answer buttons are enabled has its own tests. */
function shortenEnableDelay() {
  const { setTimeout: schedule } = globalThis;
  globalThis.setTimeout = (callback, delayMs) => schedule(callback, delayMs === 1000 ? 0 : delayMs);
}

test.each([
  ['a phone', PHONE],
  ['a desktop', {}],
])(
  'on %s an operator answers 60 requests, edits, remembers, revokes and disables',
  async (_, options) => {
    const server = await startTestConsole({ agent: { barriers: {} } });
    const { agent } = server;
    await agent.requestRefund(999);
    const amounts = Array.from({ length: 58 }, (_, index) => 101 + index);
    for (const amount of amounts) await agent.requestRefund(amount);
    await agent.sendTicketEmail(PARTNER);
    const takeExecutions = async () => {
      await agent.resume();
      return agent.executedCalls
        .splice(0)
        .flatMap(({ toolArgs }) => toolArgs.amount ?? toolArgs.to ?? []);
    };
    const page = await openPage(server, options);
    await page.addInitScript(shortenEnableDelay);
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(
      await server.createSignInLink({ approverId: 'lead', tenants: ['default'], operator: true }),
    );
    const activate = (locator) => (options.hasTouch ? locator.tap() : locator.click());
    const answerRequest = async (button, text) => {
      await page.locator('.call', { hasText: text }).waitFor();
      await activate(page.locator(`.answer-controls .${button}[aria-disabled=false]`));
      await page.locator('.answer-status a').waitFor();
    };

    // The first request is skipped, and must not come up again before the end of the queue.
    await activate(page.locator('.queue li a').nth(1));
    await activate(getButton(page, 'Edit arguments'));
    await page.getByLabel('Arguments, as JSON').fill('{"amount": 42');
    await activate(getButton(page, 'Review changes'));
    await page.getByRole('alert').waitFor();
    expect(await getButton(page, 'Approve edit').getAttribute('aria-disabled')).toBe('true');
    await page.getByLabel('Arguments, as JSON').fill('{"amount": 42}');
    await activate(getButton(page, 'Review changes'));
    expect(await page.locator('.diff').textContent()).toBe('amountWas101Now42');
    await answerRequest('approve', '42');
    for (const amount of amounts.slice(1)) {
      await activate(getLink(page, 'Next request'));
      await answerRequest(amount % 2 === 0 ? 'approve' : 'reject', String(amount));
    }
    await activate(getLink(page, 'Next request'));
    await activate(page.getByLabel('For the user customer-17, in any conversation'));
    await answerRequest('approve', PARTNER);
    await activate(getLink(page, 'Next request'));
    await answerRequest('reject', '999');
    const expected = [42, ...amounts.filter((amount) => amount % 2 === 0), PARTNER];
    expect((await takeExecutions()).map(String).sort()).toEqual(expected.map(String).sort());

    await agent.sendTicketEmail(PARTNER);
    await agent.sendTicketEmail(PARTNER, { userId: 'another' });
    expect(await takeExecutions()).toEqual([PARTNER]);
    await activate(getLink(page, 'Operations'));
    await activate(getButton(page, 'Revoke'));
    await waitForText(page, '0 remembered approvals');
    await agent.sendTicketEmail(PARTNER);
    expect(await takeExecutions()).toEqual([]);

    await page.locator('[name=agentId]').fill('support-desk');
    await page.locator('[name=toolName]').fill('issue_refund');
    await activate(getButton(page, 'Disable'));
    await waitForText(page, 'Disabled: issue_refund');
    await agent.requestRefund(1);
    await activate(getButton(page, 'Enable'));
    await waitForText(page, 'Nothing is disabled');
    await agent.requestRefund(2);
    expect(await takeExecutions()).toEqual([2]);
  },
);

test('the list keeps its scroll position and a draft, and J passes the end of a page', async () => {
  const server = await startTestConsole();
  const { agent } = server;
  await agent.requestWireTransfer();
  await agent.requestWireTransfer({ userId: 'controller' });
  for (let amount = 103; amount <= 152; amount++) await agent.requestRefund(amount);
  const page = await openSignedInPage(server, 'intern', PHONE);
  await waitForText(page, 'For other approvers');
  const row = page.locator('.queue li a').nth(49);
  await row.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  await row.tap();
  await page.getByLabel('Note').fill('Half a thought');
  await page.locator('.back').tap();
  await row.waitFor();
  expect((await row.boundingBox()).y).toBe(y);

  await row.tap();
  await getLink(page, 'See the whole run').tap();
  await waitForText(page, 'A run of');
  await page.goBack();
  expect(await page.getByLabel('Note').inputValue()).toBe('Half a thought');
  await page.locator('.queue li').nth(51).waitFor({ state: 'attached' });
  await page.keyboard.press('j');
  await page.locator('.call', { hasText: '151' }).waitFor();

  await waitForText(await openSignedInPage(server), 'Its quorum cannot be met');
});

test('a hung answer shows, a lost response does not deny it, and a later block is reported', async () => {
  const server = await startTestConsole();
  const { agent } = server;
  const { id } = await agent.requestRefund(240);
  const page = await openPage(server);
  // With no event stream and no reload, the page cannot learn that its answer counted.
  await page.route('**/api/events', () => {});
  await page.goto(await server.createSignInLink({ approverId: 'lead', tenants: ['default'] }));
  await getButton(page, 'Approve').waitFor();
  await page.route(`**/${id}?*`, (route) => route.abort());
  const { promise, resolve } = Promise.withResolvers();
  await page.route('**/approve?*', resolve, { times: 1 });
  await getButton(page, 'Approve').click();
  await waitForText(page, 'Sending your answer');
  await (await promise).fetch();
  await (await promise).abort();
  await waitForText(page, 'Your answer is not confirmed');
  await page.locator('.request-content [role=alert]').waitFor();
  await page.unroute(`**/${id}?*`);
  await getButton(page, 'Approve').press('Enter');
  await waitForText(page, 'Approved by you. The call has not run.');
  expect(await page.getByRole('alert').count()).toBe(0);

  const barriers = { refunds: { sum: 'issue_refund.amount', max: 10, per: 'tenant' } };
  const redeployed = createTestAgent(server.agentStore, { barriers });
  await redeployed.resume();
  await waitForText(page, 'The call was then blocked');
  expect(redeployed.executedCalls).toEqual([]);
});

test('on a phone the reason precedes a long mail, whose ordinary text has no marks', async () => {
  const server = await startTestConsole();
  const line = 'Hi \u2764\uFE0F \u{1F469}\u200D\u{1F4BB}\tمی\u200Cخواهم\r\n';
  await server.agent.sendTicketEmail(PARTNER, {}, `${line.repeat(200)}pay\u200Dpal`);
  const page = await openSignedInPage(server, 'lead', PHONE);
  await page.locator('.queue li a').tap();
  expect((await page.locator('.finding').boundingBox()).y).toBeLessThan(350);
  expect(await page.locator('.escaped').allTextContents()).toEqual(['\\u{200D}']);
});

test('an ended session says that the answer was not recorded, and the request reopens', async () => {
  const server = await startTestConsole();
  await server.agent.requestRefund(101);
  await server.agent.requestRefund(102);
  const page = await openSignedInPage(server);
  await page.locator('.queue li a').nth(1).click();
  await page.locator('.call', { hasText: '102' }).waitFor();
  await getButton(page, 'Approve').click({ trial: true });
  await page.context().clearCookies();
  await getButton(page, 'Approve').press('Enter');
  await waitForText(page, 'was not recorded');
  await page.getByLabel('paste').fill(await server.createToken());
  await getButton(page, 'Sign in').click();
  expect(await page.locator('.call').innerText()).toContain('102');
  await server.agent.resume();
  expect(server.agent.executedCalls).toEqual([]);
});

test('"To 23:59" includes 23:59:30, and a long user id fits a phone', async () => {
  const server = await startTestConsole();
  const record = {
    type: 'outcome',
    tenantId: 'default',
    runId: 'run',
    outcome: 'failed',
    userId: 'u'.repeat(300),
  };
  await server.store.commit({
    records: ['2025-03-01T18:29:30Z', '2025-03-01T18:30:00Z'].map((time) => ({
      ...record,
      at: Date.parse(time),
    })),
  });
  const page = await openSignedInPage(server, 'lead', {
    viewport: { width: 375, height: 700 },
    timezoneId: 'Asia/Kolkata',
  });
  await getLink(page, 'Audit').click();
  await page.getByText('Filters').click();
  await page.locator('[name=to]').fill('2025-03-01T23:59');
  await getButton(page, 'Search').click();
  await waitForText(page, '1 record, newest first');
  expect((await page.locator('.records tbody tr').boundingBox()).height).toBeLessThan(120);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBe(375);
});

test('a request shows the judge’s reason, and the Overview leads to what the judge cleared', async () => {
  const { options } = await startEndpoint((prompt) =>
    prompt.includes(PARTNER) ? ALLOW : ESCALATE,
  );
  const server = await startTestConsole({
    agent: { plugins: [judgePlugin(options)], judge: { tools: ['send_email'] } },
  });
  for (const to of [PARTNER, 'eve@outside.test']) await server.agent.sendTicketEmail(to);
  const page = await openSignedInPage(server);
  expect(await page.locator('.judge').innerText()).toContain('Nobody asked for it.');
  await getLink(page, 'Overview').click();
  await page.locator('[data-label="Judge cleared"] a').click();
  await waitForText(page, '1 record, newest first');
  expect(await page.locator('.records').innerText()).toContain(PARTNER);
});
