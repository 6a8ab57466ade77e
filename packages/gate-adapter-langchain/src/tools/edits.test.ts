import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { ToolMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { Command } from '@langchain/langgraph';
import { createAgent } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from '../index.ts';
import { createCall, createScriptedModel } from '../test-support/scripted-model.ts';

const createMessage = (content, { toolCall }) =>
  new ToolMessage({ content, tool_call_id: toolCall.id });

it.each([
  ['an object', (text) => ({ text })],
  ['content blocks', (text) => [{ type: 'text', text }]],
  ['a ToolMessage', createMessage],
  ['a Command', (...args) => new Command({ update: { messages: [createMessage(...args)] } })],
  ['an artifact', (text) => [text, { rows: 1 }], { responseFormat: 'content_and_artifact' }],
])('the model receives the notice of an edit with %s', async (_, createResult, options) => {
  const pay = tool(
    ({ amount }, config) => createResult(`paid ${amount} ${config.toolCall.args.amount}`, config),
    { name: 'pay', schema: z.object({ amount: z.number() }), ...options },
  );
  const onRequest = ({ id }, queue) =>
    queue.approve(id, 'approver', undefined, { toolArgs: { amount: 5 } });
  const model = createScriptedModel(createCall('pay', { amount: 9 }));
  await wrapAgent(
    createAgent({ model, tools: [pay] }),
    {
      agentProfile: { agentId: 'test', allowedTools: ['pay'] },
      tools: { pay: { effect: 'read', askWhen: 'always' } },
    },
    { approvalQueue: new ApprovalQueue({ channels: [{ name: 'editor', onRequest }] }) },
  ).invoke({ messages: [{ role: 'user', content: 'Pay.' }] });
  expect(model.received[0]).toContain('an approver edited');
  expect(model.received[0]).toContain('paid 5 5');
});
