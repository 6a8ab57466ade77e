import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test, vi } from 'vitest';
import { withTempDirectory, installPackages } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';

const NEEDED = ['cli', 'store', 'hitl', 'audit'].map((name) => `@guarded-agents/gate-${name}`);

const AGENT = `
import { GateMonitor } from '@guarded-agents/gate-core';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';

const policy = {
  agentProfile: { agentId: 'support', allowedTools: ['refund'] },
  tools: { refund: { effect: 'write', targets: [], askWhen: 'always' } },
};
const store = await openStore('.gate/gate.db');
const approvalQueue = new ApprovalQueue({ store, expirySeconds: 120 });
const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { approvalQueue });
const refund = { name: 'refund', execute: async ({ amount }) => console.log('refunded', amount) };
installToolGuard(refund, enforcement);
await enforcement.withRun('Refund my chair.', () => refund.execute({ amount: 240 }));
await enforcement.close();
await store.close();
`;

async function expectPage(url) {
  const html = await (await fetch(url)).text();
  const paths = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
  expect(paths).toEqual(['/icon.svg', '/main.css', '/main.js']);
  for (const path of paths) expect((await fetch(url + path)).status, path).toBe(200);
  expect(await (await fetch(`${url}/main.js`)).text()).toContain('Why GATE asks');
}

test("the installed console serves its page, and an approval there lets an agent's call run", () =>
  withTempDirectory(async (directory) => {
    await installPackages(directory, NEEDED);
    writeFileSync(join(directory, 'agent.mjs'), AGENT);
    const gate = join(directory, 'node_modules/.bin/gate');
    const server = spawn(process.execPath, [gate, 'console', '--port', '0', '--as', 'controller'], {
      cwd: directory,
      env: { GATE_AUDIT_DIR: directory },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(server, 'exit');
    try {
      const { value: link } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
      const [url, secret] = link.split('/#/sign-in/');
      await expectPage(url);
      expect((await fetch(`${url}/api/approvals`)).status).toBe(401);

      const headers = { 'Content-Type': 'application/json' };
      const postJson = (path, body) =>
        fetch(`${url}/api/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
      [headers.Cookie] = (await postJson('session', { secret })).headers
        .get('set-cookie')
        .split(';');
      const listPendingRequests = async () =>
        (await (await fetch(`${url}/api/approvals`, { headers })).json()).requests;
      const approveFirstRequest = async () => {
        const { id } = await vi.waitUntil(async () => (await listPendingRequests())[0], 60_000);
        return (await postJson(`approvals/${id}/approve`, {})).status;
      };
      const outcome = await Promise.all([
        runCommand(directory, 'node', 'agent.mjs'),
        approveFirstRequest(),
      ]);
      expect(outcome).toEqual(['refunded 240', 200]);
    } finally {
      server.kill('SIGINT');
      await exited;
    }
    expect(server.exitCode).toBe(0);
  }));
