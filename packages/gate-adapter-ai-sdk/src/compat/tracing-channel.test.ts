import { tracingChannel } from 'node:diagnostics_channel';
import { expect, it, vi } from 'vitest';
import { wrapAgent } from '../index.ts';
import { createAgent, createPolicy, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

it('refuses to wrap on a Node whose traces it cannot intercept, and changes nothing', async () => {
  const { tools, names } = createRecorder();
  const agent = createAgent(createScriptedModel(call('lookup')), tools('lookup'));
  const silent = vi
    .spyOn(Object.getPrototypeOf(tracingChannel('test')), 'tracePromise')
    .mockImplementation((work) => work());
  expect(() => wrapAgent(agent, createPolicy(['lookup']))).toThrow('cannot see');
  silent.mockRestore();
  await wrapAgent(agent, createPolicy(['lookup'])).invoke('Go');
  expect(names()).toEqual(['lookup']);
});
