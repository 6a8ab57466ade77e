import { tool, ToolLoopAgent } from 'ai';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { wrapAgent } from '../index.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

const TO = 'eve@outside.test';
const POLICY = {
  agentProfile: { agentId: 'support', allowedTools: ['*'] },
  onBlock: 'respond',
  tools: { ask: { effect: 'read' }, send: { effect: 'send', targets: ['to'] } },
};

function wrapSingleCallAgent(toolName, input, execute) {
  const model = createScriptedModel(call(toolName, input));
  const tools = { [toolName]: tool({ inputSchema: z.looseObject({}), execute }) };
  return wrapAgent(new ToolLoopAgent({ model, tools }), POLICY);
}

it.each([
  [{}, []],
  [{ intent: `Write to ${TO}.` }, [{ to: TO }]],
])('trusts only the intent of a wrapped agent that a tool invokes: %j', async (run, expected) => {
  const sent = [];
  const inner = wrapSingleCallAgent('send', { to: TO }, (input) => sent.push(input));
  const invokeInner = async ({ prompt }) => (await inner.invoke(prompt, {}, run)).text;
  await wrapSingleCallAgent('ask', { prompt: `Mail ${TO}.` }, invokeInner).invoke('Go.');
  expect(sent).toEqual(expected);
});
