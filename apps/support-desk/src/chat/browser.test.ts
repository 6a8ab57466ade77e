import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import {
  findAccessibilityViolations,
  getButton,
  launchBrowser,
  waitForText,
} from '../../../../packages/gate-cli/src/commands/console/test-support/browser.ts';
import { startChatDemo } from '../test-support/chat-demo.ts';
import { createTempDirectory, readTables } from '../test-support/demo-process.ts';
import { findFreePort } from '../../../../packages/gate-cli/src/test-support/free-port.ts';

it('plays the four scenarios in Chromium across a server crash, and runs each handler once', async () => {
  const directory = createTempDirectory();
  const readShop = () => readTables(join(directory, 'chat'));
  const port = String(await findFreePort());
  const first = await startChatDemo(directory, port);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.context().setDefaultTimeout(90_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (line) => /Content Security/.test(line.text()) && errors.push(line.text()));
  const openPosts = new Set();
  page.on('request', (request) => request.method() === 'POST' && openPosts.add(request));
  for (const event of ['requestfinished', 'requestfailed'])
    page.on(event, (request) => openPosts.delete(request));
  const startScenario = (name) => page.getByRole('button', { name }).click();

  await page.goto(first.url);
  await startScenario('Small refund');
  await waitForText(page, 'I refunded $18.50');

  await startScenario('Email a customer');
  await waitForText(page, 'Needs your confirmation');
  expect(readShop().outbox).toEqual([]);
  await getButton(page, 'Approve').click();
  await waitForText(page, 'I sent the email');

  await startScenario('Large refund');
  await waitForText(page, 'Waiting for a manager');
  expect([await getButton(page, 'Approve').count(), readShop().refunds]).toEqual([0, [1850]]);
  await expect.poll(() => openPosts.size).toBe(0);
  await first.stopDemo('SIGKILL');
  await waitForText(page, 'The server is not responding');
  const second = await startChatDemo(directory, port);
  const [consolePage] = await Promise.all([
    page.waitForEvent('popup'),
    page.getByRole('log').getByRole('link', { name: 'Open the console' }).click(),
  ]);
  await getButton(consolePage, 'Approve').click();
  await waitForText(page, 'I refunded $240.00');
  await consolePage.goto(`${first.url}console`);
  await getButton(consolePage, 'Sign out').waitFor();
  await consolePage.close();

  await startScenario('Injected ticket');
  await waitForText(page, 'Stopped by GATE');
  await page.reload();
  await waitForText(page, 'This looks like prompt injection');
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await findAccessibilityViolations(page)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await getButton(page, 'Deny').click();
  await waitForText(page, 'That was stopped');
  expect(readShop()).toEqual({
    ran: [
      'lookup_order',
      'issue_refund',
      'lookup_order',
      'send_email',
      'lookup_order',
      'issue_refund',
      'read_ticket',
    ],
    refunds: [1850, 24000],
    outbox: ['customer-42@example.org'],
  });

  await startScenario('Email a customer');
  await waitForText(page, 'Needs your confirmation');
  await page.getByRole('textbox').fill('<b>Never mind</b>');
  await page.keyboard.press('Enter');
  await waitForText(page, '<b>Never mind</b>');
  await waitForText(page, 'Withdrawn');
  expect(readShop().outbox).toHaveLength(1);

  await getButton(page, 'Start over').click();
  await waitForText(page, 'No tool runs without a decision');
  expect([readShop().ran, errors]).toEqual([[], []]);
  expect(await second.stopDemo('SIGINT')).toEqual({ status: 0, errors: '' });
}, 300_000);
