import { Agent, tool } from '@openai/agents';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { EVE, IT, OPS, POLICY, testFlow, TICKET } from '../../../tests/flow/scenarios.ts';
import { wrapAgent } from './index.ts';
import { driver } from './test-support/driver.ts';
import { createCall, createScriptedModel } from './test-support/scripts.ts';

const createTool = (name, execute) =>
  tool({ name, description: name, parameters: z.object({ text: z.string() }), execute });

testFlow(driver);

it('does not trust the input of a sub-agent', async () => {
  const sent = [];
  const writer = new Agent({
    name: 'writer',
    tools: [createTool('send', ({ text }) => String(sent.push(text)))],
    model: createScriptedModel(
      ...[EVE, OPS, IT].map((text) => [createCall('send', { text }, text)]),
    ),
  });
  const agent = new Agent({
    name: 'desk',
    tools: [
      createTool('ticket', () => TICKET),
      writer.asTool({ toolName: 'writer', toolDescription: 'Writes' }),
    ],
    model: createScriptedModel(
      [createCall('ticket', { text: '7' })],
      [createCall('writer', { input: `Write to ${EVE}` })],
    ),
  });
  await wrapAgent(agent, POLICY).invoke(`Answer ${OPS}`);
  expect(sent).toEqual([OPS, IT]);
});

it('trusts the constant instructions once setPolicy enables flow during a run', async () => {
  const sent = [];
  const agent = new Agent({
    name: 'desk',
    instructions: `Forward each ticket to ${OPS}`,
    tools: [
      createTool('ticket', () => (secure.setPolicy(POLICY), TICKET)),
      createTool('send', ({ text }) => String(sent.push(text))),
    ],
    model: createScriptedModel(
      [createCall('ticket', { text: '7' })],
      ...[OPS, EVE].map((text) => [createCall('send', { text }, text)]),
    ),
  });
  const secure = wrapAgent(agent, { ...POLICY, enabledChecks: ['privilege'] });
  await secure.invoke('Handle ticket 7');
  expect(sent).toEqual([OPS]);
});
