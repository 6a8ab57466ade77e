import { expect, it } from 'vitest';
import { describeTools } from './index.ts';
import { createAgent, createRecorder } from './test-support/fixtures.ts';
import { createScriptedModel } from './test-support/scripted-model.ts';

it('lists the tools of a sub-agent that a handler invokes', async () => {
  const { ran, tools, createRecordingTool } = createRecorder();
  const billing = createAgent(createScriptedModel(), tools('issue_refund'));
  const ask = createRecordingTool('ask', { execute: () => billing.generate({ prompt: 'Go.' }) });
  const described = await describeTools(createAgent(createScriptedModel(), { ask }));
  expect(described.map(({ name }) => name)).toEqual(['ask', 'issue_refund']);
  expect(ran).toEqual([]);
});
