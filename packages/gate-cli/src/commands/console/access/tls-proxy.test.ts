import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { createServer } from 'node:https';
import { openStore } from '@guarded-agents/gate-store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createProject } from '../../../test-support/run-gate.ts';
import { getButton, useBrowser, waitForText } from '../test-support/browser.ts';
import { EMAIL, OKTA, startHostedProvider } from '../test-support/hosted-providers.ts';
import { createTestAgent } from '../test-support/test-agent.ts';
import { findFreePort } from '../../../test-support/free-port.ts';

const { openPage } = useBrowser();

async function listenOnLoopback(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Terminates TLS with a new self-signed certificate, and forwards every header unchanged. */
async function startTlsProxy({ path }, port) {
  const [keyFile, certFile] = [path('key.pem'), path('cert.pem')];
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  execFileSync('openssl', [...args.split(' '), '-keyout', keyFile, '-out', certFile], {
    stdio: 'pipe',
  });
  const tls = { key: readFileSync(keyFile), cert: readFileSync(certFile) };
  const proxy = createServer(tls, (request, response) => {
    const { url, method, headers } = request;
    const upstream = httpRequest({ host: '127.0.0.1', port, path: url, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(upstream).on('error', () => response.destroy());
  });
  onTestFinished(() => proxy.close().closeAllConnections());
  return `https://localhost:${await listenOnLoopback(proxy)}`;
}

test('behind a TLS proxy with --url, an operator signs in through OpenID Connect and approves', async () => {
  const issuer = await startHostedProvider(OKTA);
  const approvers = [{ id: 'finance-lead', identity: EMAIL, operator: true }];
  const project = createProject(
    { 'oidc.yaml': { issuer, clientId: OKTA.clientId, approvers } },
    { GATE_OIDC_CLIENT_SECRET: OKTA.clientSecret },
  );
  const store = await openStore(project.path('gate.db'));
  onTestFinished(() => store.close());
  const agent = createTestAgent(store);
  const port = await findFreePort();
  const url = await startTlsProxy(project, port);
  const { child, printed, done } = project.start(
    ...`console --port ${port} --url ${url} --oidc oidc.yaml --store gate.db`.split(' '),
  );
  await vi.waitUntil(() => printed.stdout || printed.stderr, 100_000);
  expect(printed).toEqual({ stdout: `${url}\n`, stderr: '' });

  const page = await openPage(
    { url, otherOrigins: [new URL(issuer).origin] },
    { ignoreHTTPSErrors: true },
  );
  await page.goto(url);
  await page.getByRole('link', { name: 'Continue with your work account' }).click();
  await waitForText(page, 'Nothing is waiting');
  await agent.requestRefund(240);
  await getButton(page, 'Approve').click();
  await waitForText(page, 'Approved by you');
  await agent.resume();
  expect(agent.executedCalls).toEqual([{ toolName: 'issue_refund', toolArgs: { amount: 240 } }]);
  await page.getByRole('link', { name: 'Operations' }).click();
  await getButton(page, 'Disable').waitFor();
  expect(await page.context().cookies(url)).toMatchObject([{ secure: true, httpOnly: true }]);
  child.kill('SIGINT');
  await done;
}, 240_000);
