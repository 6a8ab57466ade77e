import assert from 'node:assert/strict';
import { it } from 'node:test';
import { createAgentState, GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { hoursPlugin } from './index.ts';

// #region policy
const policy: GateConfig = {
  agentProfile: { agentId: 'support', allowedTools: ['lookup_order', 'issue_refund'] },
  enabledChecks: ['privilege', 'dfa', 'contracts', 'hours'],
  hours: { tools: ['issue_*'], from: 9, to: 17, timeZone: 'Europe/Berlin' },
};
// #endregion

async function getDecision(toolName: string, time: string, config = policy): Promise<string> {
  const monitor = new GateMonitor(config, { plugins: [hoursPlugin(() => new Date(time))] });
  const state = createAgentState('support');
  return (await monitor.validateAction({ toolName, toolArgs: {} }, state)).decision;
}

void it('escalates a named tool outside the hours of its time zone', async () => {
  assert.equal(await getDecision('issue_refund', '2030-01-07T07:59Z'), 'escalate');
  assert.equal(await getDecision('issue_refund', '2030-01-07T08:00Z'), 'allow');
  assert.equal(await getDecision('issue_refund', '2030-01-07T16:00Z'), 'escalate');
  assert.equal(await getDecision('lookup_order', '2030-01-07T03:00Z'), 'allow');
});

void it('uses UTC by default', async () => {
  const config = { ...policy, hours: { tools: ['issue_refund'], from: 9, to: 17 } };
  assert.equal(await getDecision('issue_refund', '2030-01-07T08:30Z', config), 'escalate');
  assert.equal(await getDecision('issue_refund', '2030-01-07T16:30Z', config), 'allow');
});

void it('has its policy key checked like any other', async () => {
  const loadWithChanges = (changes: object) =>
    getDecision('issue_refund', '2030', { ...policy, ...changes });
  await assert.rejects(
    loadWithChanges({ hours: { ...policy.hours, timezone: 'UTC' } }),
    /timeZone/,
  );
  await assert.rejects(loadWithChanges({ hours: { ...policy.hours, to: 8 } }), /hours\.to/);
  await assert.rejects(loadWithChanges({ enabledChecks: ['privilege'] }), /switched off/);
  await assert.rejects(loadWithChanges({ hours: undefined }), /hours/);
});
