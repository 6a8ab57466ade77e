import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

/** The Chromium that `npm run test:system` provides. It reaches for no other host. */
export function launchBrowser() {
  const executablePath = process.env.GATE_TEST_CHROMIUM;
  if (!executablePath)
    throw new Error('Set GATE_TEST_CHROMIUM, or run the tests with "npm run test:system".');
  const args = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'];
  return chromium.launch({ executablePath, args: args.map((name) => `--disable-${name}`) });
}

/** Returns the page's axe violations, of any severity. */
export async function findAccessibilityViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    'axe.run({ preload: false, resultTypes: ["violations"] })',
  );
  return violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html}`);
}

/** Launches one browser for the test file. Each page gets its own browser context. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  /** A script error, a CSP violation or a request to another origin fails the test. */
  async function openPage({ url, otherOrigins = [] }, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (line) => /Content Security|Trusted/.test(line.text()) && errors.push(line.text()),
    );
    page.on(
      'request',
      (request) =>
        [url, ...otherOrigins].some((origin) => request.url().startsWith(origin)) ||
        errors.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    return page;
  }

  async function openSignedInPage(server, approverId = 'finance-lead', options = {}) {
    const page = await openPage(server, options);
    await page.goto(await server.createSignInLink({ approverId, tenants: ['default'] }));
    await page.getByRole('heading', { level: 1 }).waitFor();
    return page;
  }

  return { openPage, openSignedInPage };
}

export const getButton = (page, name) => page.getByRole('button', { name, exact: true });
export const waitForText = (page, text) => page.getByText(text).first().waitFor();
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
