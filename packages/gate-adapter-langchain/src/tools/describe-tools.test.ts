import { tool } from '@langchain/core/tools';
import { createDeepAgent } from 'deepagents';
import { createAgent } from 'langchain';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { describeTools, wrapAgent } from '../index.ts';
import { createScriptedModel } from '../test-support/scripted-model.ts';

const model = createScriptedModel();
const createTool = (name, handler = () => '') => tool(handler, { name, schema: z.object({}) });

it('lists the tools of the sub-agents of deepagents, and marks task', () => {
  const handler = vi.fn();
  const tools = [createTool('send_email', handler)];
  const runnable = createAgent({ model, tools: [createTool('issue_refund')] });
  const subagents = [
    { name: 'mailer', description: 'Mails.', systemPrompt: 'Mail.', tools },
    { name: 'billing', description: 'Refunds.', runnable },
  ];
  const described = describeTools(createDeepAgent({ model, subagents }));
  expect(described.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['send_email', 'issue_refund']),
  );
  expect(described.filter(({ kind }) => kind)).toMatchObject([{ name: 'task', kind: 'agent' }]);
  expect(handler).not.toHaveBeenCalled();
});

it('lists only the sub-agent that a handler refers to, also after wrapping', () => {
  const [billing, other] = ['issue_refund', 'erase'].map((name) =>
    createAgent({ model, tools: [createTool(name)] }),
  );
  createTool('unused', () => other.invoke({ messages: [] }));
  const agent = createAgent({
    model,
    tools: [createTool('ask', () => billing.invoke({ messages: [] }))],
  });
  wrapAgent(agent, {
    agentProfile: { agentId: 'test', allowedTools: ['*'] },
    enabledChecks: ['privilege'],
  });
  expect(describeTools(agent).map(({ name, kind }) => [name, kind])).toEqual([
    ['ask', undefined],
    ['issue_refund', undefined],
  ]);
});
