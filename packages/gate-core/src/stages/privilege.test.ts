import { expect, it } from 'vitest';
import { createAgentState, GateMonitor } from '../index.ts';
import { policy } from '../test-support/policies.ts';

const monitor = new GateMonitor(
  policy(
    {
      subAgents: { researcher: { allowedTools: ['kb_*'], forbiddenTools: ['transfer_to_sales'] } },
    },
    {
      allowedTools: ['refund', 'kb_*', 'files/*'],
      forbiddenTools: ['kb_delete', 'wipe', 'transfer_to_billing'],
    },
  ),
);

it.each([
  [{ toolName: 'refund' }, undefined],
  [{ toolName: 'kb_search' }, undefined],
  [{ toolName: 'files/read' }, undefined],
  [{ toolName: 'other' }, 'allowedTools'],
  [{ toolName: 'constructor' }, 'allowedTools'],
  [{ toolName: 'kb_x/read' }, 'allowedTools'],
  [{ toolName: 'kb_delete' }, 'forbiddenTools'],
  [{ toolName: 'files/wipe' }, 'forbiddenTools'],
  [{ toolName: 'transfer_to_sales' }, 'allowedTools'],
  [{ toolName: 'transfer_to_sales', kind: 'handoff' }, undefined],
  [{ toolName: 'transfer_to_billing', kind: 'handoff' }, 'forbiddenTools'],
  [{ toolName: 'kb_search', agents: ['researcher'] }, undefined],
  [{ toolName: 'kb_delete', agents: ['researcher'] }, 'forbiddenTools'],
  [{ toolName: 'refund', agents: ['researcher', 'its-child'] }, 'allowedTools'],
  [{ toolName: 'transfer_to_sales', kind: 'handoff', agents: ['researcher'] }, 'forbiddenTools'],
])('%j breaks the rule %s', (action, rule) => {
  const result = monitor.validateAction({ toolArgs: {}, ...action }, createAgentState('support'));
  expect([result.decision, result.stage, result.rule]).toEqual(
    rule ? ['block', 'privilege', rule] : ['allow', undefined, undefined],
  );
});
