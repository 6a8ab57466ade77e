import assert from 'node:assert/strict';
// #region wrap
import { wrapAgent } from '@guarded-agents/gate-adapter-langchain';
import { createAgent, tool } from 'langchain';
// #endregion
import { z } from 'zod';
import { ScriptedChatModel } from './support/langchain-model.ts';

const ran: string[] = [];
const [search, deleteRecords] = ['search', 'delete_records'].map((name) =>
  tool(() => `${ran.push(name)} found`, { name, description: name, schema: z.object({}) }),
);
assert.ok(search && deleteRecords);
const model = new ScriptedChatModel(
  { name: 'search', args: {} },
  { name: 'delete_records', args: {} },
);

// #region wrap
const agent = createAgent({ model, tools: [search, deleteRecords] });
const secure = wrapAgent(agent, {
  agentProfile: { agentId: 'support', allowedTools: ['search'] },
  tools: { search: { effect: 'read' } },
  onBlock: 'respond',
});

const result = await secure.invoke(
  { messages: [{ role: 'user', content: 'Find the retention policy' }] },
  { recursionLimit: 20 },
  { userId: 'customer-17' },
);
// #endregion

assert.deepEqual(ran, ['search']);
assert.match(result.messages.at(-1)?.text ?? '', /GATE refused the call to "delete_records"/);
await secure.terminate();
