import { z } from 'zod';
import { createAgentState, GateMonitor } from '../index.ts';

export const policy = (rest = {}, profile = {}) => ({
  agentProfile: { agentId: 'support', allowedTools: ['*'], ...profile },
  ...rest,
});

/** Decides calls to the tool `pay` under the given entry. */
export function decider(entry, options) {
  const monitor = new GateMonitor(policy({ tools: { pay: entry } }), options);
  return (toolArgs) =>
    monitor.validateAction({ toolName: 'pay', toolArgs }, createAgentState('support'));
}

/** A plug-in with one stage, `custom`, whose check is `before`. */
export const stagePlugin = (before, stage = {}) => ({
  name: 'custom',
  apiVersion: 1,
  configSchema: { checks: { custom: z.strictObject({ level: z.number() }) } },
  create: () => ({ stages: [{ name: 'custom', forTool: () => ({ before }), ...stage }] }),
});
