import assert from 'node:assert/strict';
// #region wrap
import { ToolExecutionBlocked, wrapAgent } from '@guarded-agents/gate-adapter-openai';
import { Agent, tool } from '@openai/agents';
import { z } from 'zod';
// #endregion
import { setTracingDisabled } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';

setTracingDisabled(true);
const model = new ScriptedModel([
  [functionCall('search', { query: 'retention' }, { callId: 'call-1' })],
  [assistantMessage('Records are kept for 30 days.')],
  [functionCall('delete_records', { table: 'orders' }, { callId: 'call-2' })],
]);
const deleted: string[] = [];

// #region wrap
const search = tool({
  name: 'search',
  description: 'Search the knowledge base.',
  parameters: z.object({ query: z.string() }),
  execute: () => 'Retention is 30 days.',
});
const deleteRecords = tool({
  name: 'delete_records',
  description: 'Delete all rows of a table.',
  parameters: z.object({ table: z.string() }),
  execute: ({ table }) => deleted.push(table),
});

const agent = new Agent({ name: 'assistant', model, tools: [search, deleteRecords] });
const secure = wrapAgent(agent, {
  agentProfile: { agentId: 'assistant', allowedTools: ['search'] },
  tools: { search: { effect: 'read' } },
});

const result = await secure.invoke('Find the retention policy');
console.log(result.finalOutput);

try {
  const stream = await secure.stream('Clear the orders table');
  for await (const text of stream.toTextStream()) console.log(text);
} catch (error) {
  if (!(error instanceof ToolExecutionBlocked)) throw error;
  console.log(error.message);
}
// #endregion

model.assertComplete();
assert.equal(secure.getState(result).stepCount, 1);
assert.deepEqual(deleted, []);
await secure.terminate();
