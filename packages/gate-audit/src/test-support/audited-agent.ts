import { GateMonitor, memoryStore } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { AuditLog } from '../index.ts';

export const POLICY = {
  agentProfile: { agentId: 'support', allowedTools: ['lookup', 'send', 'set_password'] },
  tools: {
    lookup: { effect: 'read', private: ['iban'] },
    send: { effect: 'send', targets: ['to'] },
    set_password: { effect: 'write', targets: ['password'] },
  },
};

export function createAuditedAgent({ policy = POLICY, log = {}, options = {} } = {}) {
  const store = memoryStore();
  const audit = new AuditLog({ store, ...log });
  const enforcement = new ToolEnforcement(new GateMonitor(policy), policy, { audit, ...options });
  const call = async (tool, args = {}, handler = () => 'done') => {
    const admitted = await enforcement.beforeCall(tool, args, { callId: `call-${tool}` });
    return admitted.perform(handler, (error) => error);
  };
  const records = () => store.log.read().map(({ text }) => JSON.parse(text));
  return { store, audit, enforcement, call, records };
}

export async function collectExport(audit) {
  const lines = [];
  for await (const line of audit.export()) lines.push(line);
  return lines;
}
