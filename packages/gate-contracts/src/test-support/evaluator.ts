import { createAgentState, GateMonitor } from '@guarded-agents/gate-core';
import { contractsPlugin } from '../index.ts';

export function createMonitor(contract: Record<string, unknown>): GateMonitor {
  return new GateMonitor(
    { agentProfile: { agentId: 'test', allowedTools: ['tool'] }, tools: { tool: { contract } } },
    { plugins: [contractsPlugin()] },
  );
}

/** Decides calls through a real monitor. `outcome` is `allow`, or the rule that refused. */
export function createEvaluator(contract: Record<string, unknown>) {
  const monitor = createMonitor(contract);
  return async (toolArgs: Record<string, unknown>) => {
    const action = { toolName: 'tool', toolArgs };
    const result = await monitor.validateAction(action, createAgentState('test'));
    return { ...result, outcome: result.rule ?? result.decision };
  };
}
