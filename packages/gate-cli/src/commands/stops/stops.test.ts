import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startPostgres } from '../../../../gate-store/src/test-support/postgres.ts';
import { createProject } from '../../test-support/run-gate.ts';
import { createStoredAgent } from '../../test-support/stored-agent.ts';

const WAIT = { timeout: 100_000, interval: 20 };

it('disables, lists and enables, with the operator and the reason in a verified log', async () => {
  const project = createProject();
  const agent = await createStoredAgent(project.path('.gate/gate.db'));
  await agent.call('lookup');
  const scope = ['--agent', 'support', '--tenant', 'acme'];
  await project.gate('disable', ...scope, '--as', 'ann', '--reason', 'Refund loop');
  await expect(agent.call('lookup', {}, { tenantId: 'acme' })).rejects.toThrow('has disabled');
  await agent.call('lookup');
  expect((await project.gate('stops')).stdout).toMatch(
    /support +\(all\) +acme .* ann +Refund loop/,
  );
  expect(await project.gate('enable', ...scope, '--tool', 'lookup')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Still disabled'),
  });
  expect((await project.gate('enable', ...scope, '--as', 'bob')).status).toBe(0);
  await agent.call('lookup', {}, { tenantId: 'acme' });
  expect(agent.ran).toHaveLength(3);
  expect((await project.gate('disable', '--agent', 'suport')).stderr).toContain('ids: support');
  const records = (await agent.store.log.read()).map(({ text }) => JSON.parse(text));
  expect(
    records.filter(({ operatorId, agentId }) => operatorId && agentId === 'support'),
  ).toMatchObject([
    { type: 'disable', tenantId: 'acme', operatorId: 'ann', reason: 'Refund loop' },
    { type: 'enable', operatorId: 'bob' },
  ]);
  expect((await agent.audit.verify()).faults).toEqual([]);
});

it('admits no call that begins after gate disable has returned, in 8 processes on PostgreSQL', async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const url = await postgres.createDatabase();
  const project = createProject({}, { GATE_STORE: url });
  await createStoredAgent(url);
  const workers = Array.from({ length: 8 }, () => {
    const child = fork(join(import.meta.dirname, '../../test-support/calling-process.ts'), [url], {
      execArgv: ['--conditions=gate-source'],
      serialization: 'advanced',
    });
    onTestFinished(() => void child.kill());
    const calls = [];
    child.on('message', (call) => calls.push(call));
    return { child, calls };
  });
  await Promise.all(workers.map(({ child }) => once(child, 'message')));
  expect((await project.gate('disable', '--agent', 'support')).status).toBe(0);
  const disabledAt = process.hrtime.bigint();

  for (const { calls } of workers) {
    const listLaterCalls = () => calls.filter(({ startedAt }) => startedAt > disabledAt);
    await vi.waitUntil(() => listLaterCalls().length >= 5, WAIT);
    expect(calls[0].outcome).toBe('ran');
    expect(new Set(listLaterCalls().map(({ outcome }) => outcome))).toEqual(new Set(['disabled']));
  }
});
