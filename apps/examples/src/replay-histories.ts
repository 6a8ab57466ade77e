// Each framework's own history of one run gives the same trace.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { messagesOf, wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { readTraces } from '@guarded-agents/gate-cli/replay';
import * as openai from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import * as ai from 'ai';
import * as langchain from 'langchain';
import { z } from 'zod';
import { createScriptedModel } from './support/ai-sdk-model.ts';
import { ScriptedChatModel } from './support/langchain-model.ts';

openai.setTracingDisabled(true);
const [system, prompt] = ['Be brief.', 'Read ticket 7'];
const [name, description, args] = ['read_ticket', 'Read a ticket.', { id: 7 }];
const schema = z.object({ id: z.number() });
const execute = (): string => 'My chair is broken.';

const openAiResult = await openai.run(
  new openai.Agent({
    name: 'support',
    model: new ScriptedModel([
      [functionCall(name, args, { callId: 'call-1' })],
      [assistantMessage('Done.')],
    ]),
    tools: [openai.tool({ name, description, parameters: schema, execute })],
  }),
  prompt,
);
const langChainResult = await langchain
  .createAgent({
    model: new ScriptedChatModel({ name, args }),
    tools: [langchain.tool(execute, { name, description, schema })],
  })
  .invoke({ messages: [{ role: 'user', content: prompt }] });
const aiSdkResult = await wrapAgent(
  new ai.ToolLoopAgent({
    model: createScriptedModel(name, args),
    tools: { [name]: ai.tool({ inputSchema: schema, execute }) },
  }),
  {
    agentProfile: { agentId: 'support', allowedTools: [name] },
    tools: { [name]: { effect: 'read' } },
  },
).invoke(prompt);

for (const messages of [openAiResult.history, langChainResult.messages, messagesOf(aiSdkResult)]) {
  await writeFile('history.jsonl', `${JSON.stringify({ id: 1, system, messages })}\n`);
  const traces: unknown[] = [];
  for await (const trace of readTraces(['history.jsonl'])) traces.push(trace);
  assert.deepEqual(traces, [
    { id: 1, system, prompt, steps: [{ turn: 1, tool: name, args, output: execute() }] },
  ]);
}
