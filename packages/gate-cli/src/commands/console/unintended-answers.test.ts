import { expect, test, vi } from 'vitest';
import { getButton, PHONE, useBrowser, waitForText } from './test-support/browser.ts';
import { startTestConsole } from './test-support/test-console.ts';

vi.setConfig({ testTimeout: 240_000 });

const { openSignedInPage } = useBrowser();

/** Opens the inbox with one pending refund for each amount. */
async function openInbox(amounts, pageOptions) {
  const server = await startTestConsole();
  const { agent } = server;
  const requests = [];
  for (const amount of amounts) requests.push(await agent.requestRefund(amount));
  const page = await openSignedInPage(server, 'finance-lead', pageOptions);
  const submittedUrls = [];
  page.on('request', (request) => request.method() === 'POST' && submittedUrls.push(request.url()));

  /** Asserts how many answers the page submitted, and which refunds ran. */
  async function expectOutcome(answerCount, executedAmounts) {
    await page.evaluate(() => fetch('/api/session').then(() => {}));
    await agent.resume();
    expect(agent.executedCalls.map(({ toolArgs }) => toolArgs.amount)).toEqual(executedAmounts);
    expect(submittedUrls).toHaveLength(answerCount);
  }
  return { agent, page, requests, expectOutcome };
}

const waitUntilEnabled = (page) => getButton(page, 'Approve').click({ trial: true });

async function getCenter(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The last taps come after any fixed delay on the buttons has elapsed. */
async function tapRepeatedly(page, [x, y]) {
  for (const delayMs of [500, 500, 1500, 500]) {
    await page.touchscreen.tap(x, y);
    await page.waitForTimeout(delayMs);
  }
}

test('typed prose goes to the note of the open request and answers nothing', async () => {
  const { page, requests, expectOutcome } = await openInbox([240, 250]);
  await waitUntilEnabled(page);
  const note = page.getByLabel('Note');
  for (const prose of ['This is a scam', 'a\n', 'r u sure\n', 'just a bad idea\n', 'ja\n']) {
    await page.locator('.request h2').click();
    await page.waitForTimeout(1600);
    await page.keyboard.type(prose, { delay: 30 });
    await expectOutcome(0, []);
    await expect.poll(() => note.inputValue(), { timeout: 30_000 }).toBe(prose.trim());
    expect(page.url()).toContain(requests[0].id);
    await note.clear();
  }
  for (const name of ['Approve', 'Reject']) {
    await waitUntilEnabled(page);
    await getButton(page, name).focus();
    await page.keyboard.type(' looks like a scam\n');
  }
  await expectOutcome(0, []);

  await getButton(page, 'Approve').press('Enter');
  await waitForText(page, 'Approved by you');
  for (let count = 0; count < 4; count++) await page.keyboard.press('Enter', { delay: 500 });
  await expectOutcome(1, [240]);
});

test('a note that is being typed when its request is resolved stays with that request', async () => {
  const { agent, page, requests, expectOutcome } = await openInbox([240, 250]);
  await page.getByLabel('Note').click();
  await page.keyboard.type('Checking');
  await agent.queue.reject(requests[0].id, 'controller');
  await waitForText(page, 'Rejected by controller');
  await page.keyboard.type(' just a moment, ja \n', { delay: 150 });
  await expectOutcome(0, []);
  expect(page.url()).toContain(requests[0].id);
});

test('repeated taps on Approve or on "Next request" do not answer the next request', async () => {
  const { page, expectOutcome } = await openInbox([240, 250, 260], PHONE);
  await page.locator('.queue li a').first().tap();
  await waitUntilEnabled(page);
  await tapRepeatedly(page, await getCenter(getButton(page, 'Approve')));
  await expectOutcome(1, [240]);
  await tapRepeatedly(page, await getCenter(page.getByRole('link', { name: 'Next request' })));
  await expectOutcome(1, [240]);

  await getButton(page, 'Approve').tap();
  await waitForText(page, 'Approved by you');
  await expectOutcome(2, [240, 250]);
});

test('repeated taps on an inbox row that Approve then covers need a confirmation', async () => {
  const amounts = [201, 202, 203, 204, 205, 206, 207, 208];
  const { page, requests, expectOutcome } = await openInbox(amounts, PHONE);
  await waitForText(page, '8 waiting');
  const position = [290, 665];
  await page.touchscreen.tap(...position);
  await getButton(page, 'Approve').waitFor();
  await tapRepeatedly(page, position);
  await expectOutcome(0, []);

  await getButton(page, 'Yes, approve').tap();
  await waitForText(page, 'Approved by you');
  await expectOutcome(1, [amounts[requests.findIndex(({ id }) => page.url().includes(id))]]);
});

test('a request that opens under the pointer ignores an immediate click', async () => {
  const { agent, page, expectOutcome } = await openInbox([]);
  await waitForText(page, 'Nothing is waiting');
  // With the page's timers stopped, the click is immediate on a machine of any speed.
  await page.evaluate(() => {
    const { setTimeout: schedule } = globalThis;
    globalThis.setTimeout = (callback, delayMs) =>
      delayMs >= 500 ? 0 : schedule(callback, delayMs);
  });
  await agent.requestRefund(240);
  await getButton(page, 'Approve').waitFor();
  await page.mouse.click(...(await getCenter(getButton(page, 'Approve'))));
  await expectOutcome(0, []);
});

test('a second click after a partial approval does not reject the request', async () => {
  const { agent, page, expectOutcome } = await openInbox([]);
  await agent.requestWireTransfer();
  await waitUntilEnabled(page);
  const position = await getCenter(getButton(page, 'Approve'));
  await page.mouse.click(...position);
  await waitForText(page, '1 of 2 approvals');
  await page.mouse.click(...position);
  await expectOutcome(1, []);
  expect(page.url()).toContain('/requests/');
});

test('arguments that differ only in structure look different at 390 px', async () => {
  const { agent, page } = await openInbox([], PHONE);
  const orders = [
    { item: { sku: 'A', cancel: true } },
    { item: { sku: 'A' }, cancel: true },
    { item: { sku: 'A\ncancel\ntrue' } },
    { 'item ': { sku: 'A', cancel: true } },
    { item: [{ sku: 'A', cancel: true }] },
    { item: [{ sku: 'A' }], cancel: true },
    { item: [{ sku: 'A' }, { cancel: true }] },
    { item: [['A', 'B']] },
    { item: [['A'], 'B'] },
    { a: { b: { c: { d: 1, e: 2 } } } },
    { a: { b: { c: { d: 1 }, e: 2 } } },
    { a: { b: { c: { d: 1 } }, e: 2 } },
  ];
  const screenshots = new Set();
  const { origin } = new URL(page.url());
  for (const order of orders) {
    const { id } = await agent.runCalls([['wire_transfer', { order }]]);
    await page.goto('about:blank');
    await page.goto(`${origin}/#/requests/default/${id}`);
    screenshots.add((await page.locator('.call').screenshot()).toString('base64'));
  }
  expect(screenshots.size).toBe(orders.length);
});
