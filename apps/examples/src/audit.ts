import assert from 'node:assert/strict';
import { wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
// #region audit
import { AuditLog } from '@guarded-agents/gate-audit';
import { openStore } from '@guarded-agents/gate-store';
// #endregion
import { tool, ToolLoopAgent } from 'ai';
import { z } from 'zod';
import { createScriptedModel } from './support/ai-sdk-model.ts';

// The example leaves no key in the home directory.
process.env.GATE_AUDIT_DIR = 'audit-keys';

const agent = new ToolLoopAgent({
  model: createScriptedModel('search', { query: 'retention' }),
  tools: {
    search: tool({ inputSchema: z.object({ query: z.string() }), execute: () => 'Seven years.' }),
  },
});
const policy = {
  agentProfile: { agentId: 'support', allowedTools: ['search'] },
  tools: { search: { effect: 'read' } },
} as const;

// #region audit
const store = await openStore('.gate/gate.db');
const audit = new AuditLog({ store });
const secure = wrapAgent(agent, policy, { audit });
// #endregion

await secure.invoke('Find the retention policy');
const { intact, records, signedThrough } = await audit.verify();
assert.deepEqual(
  { intact, records, signedThrough },
  { intact: true, records: 2, signedThrough: 2 },
);
await secure.terminate();
await store.close();
