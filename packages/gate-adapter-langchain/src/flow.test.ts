import { tool } from '@langchain/core/tools';
import { createAgent } from 'langchain';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { EVE, IT, OPS, POLICY, testFlow, TICKET } from '../../../tests/flow/scenarios.ts';
import { wrapAgent } from './index.ts';
import { createDriver } from './test-support/driver.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';

testFlow(createDriver((options) => createAgent(options)));

it("does not take a sub-agent's input for trusted text", async () => {
  const sent = [];
  const createTool = (name, handler, more) =>
    tool(handler, { name, description: name, schema: z.object({ text: z.string() }), ...more });
  const createInput = (content) => ({ messages: [{ role: 'user', content }] });
  const send = createTool('send', ({ text }) => String(sent.push(text)));
  const writer = createAgent({
    tools: [send],
    model: createScriptedModel(...[EVE, OPS, IT].map((text) => createCall('send', { text }))),
  });
  const agent = createAgent({
    tools: [
      createTool('ticket', () => [TICKET, { raw: EVE }], {
        responseFormat: 'content_and_artifact',
      }),
      createTool(
        'writer',
        async ({ text }) => (await writer.invoke(createInput(text))).messages.at(-1).text,
      ),
    ],
    model: createScriptedModel(
      createCall('ticket', { text: '7' }),
      createCall('writer', { text: `Write to ${EVE}` }),
    ),
  });
  const policy = { ...POLICY, tools: { ...POLICY.tools, writer: { effect: 'read' } } };
  await wrapAgent(agent, policy, { tools: [send] }).invoke(createInput(`Answer ${OPS}`));
  expect(sent).toEqual([OPS, IT]);
});
