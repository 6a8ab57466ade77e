import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { jsonSchema } from 'ai';
import { expect, it } from 'vitest';
import { wrapAgent } from '../index.ts';
import { createAgent, createPolicy, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

async function runWithEdit(toolOptions, toolArgs) {
  const { ran, createRecordingTool } = createRecorder();
  const onRequest = ({ id }, queue) => queue.approve(id, 'approver', undefined, { toolArgs });
  const model = createScriptedModel(call('pay', { amount: 9 }));
  await wrapAgent(
    createAgent(model, { pay: createRecordingTool('pay', toolOptions) }),
    createPolicy(['pay'], { tools: { pay: { askWhen: 'always' } } }),
    { approvalQueue: new ApprovalQueue({ channels: [{ name: 'editor', onRequest }] }) },
  ).invoke('Pay.');
  return { ran, received: JSON.stringify(model.results()) };
}

it.each([
  ['an object', { execute: ({ amount }) => ({ receipt: `paid ${amount}` }) }],
  ['a list', { execute: ({ amount }) => [`paid ${amount}`] }],
  [
    'a stream',
    {
      async *execute({ amount }) {
        yield 'paying';
        yield `paid ${amount}`;
      },
    },
  ],
  [
    'toModelOutput',
    {
      execute: ({ amount }) => [amount],
      toModelOutput: ({ output }) => ({
        type: 'content',
        value: [{ type: 'text', text: `paid ${output[0]}` }],
      }),
    },
  ],
])('the model receives the notice of an edit with %s', async (_, toolOptions) => {
  const { received } = await runWithEdit(toolOptions, { amount: 5 });
  expect(received).toContain('an approver edited');
  expect(received).toContain('paid 5');
});

it('an edit must match a JSON Schema that the SDK does not validate', async () => {
  const inputSchema = jsonSchema({ type: 'object', properties: { amount: { type: 'number' } } });
  const { ran, received } = await runWithEdit({ inputSchema }, { amount: 'five' });
  expect(ran).toEqual([]);
  expect(received).toContain('toolArgs/amount must be number');
});
