import { isStepCount } from 'ai';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from '../index.ts';
import { createAgent, createPolicy, readParts, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

const ignore = () => undefined;

describe.each([
  ['invoke', (secure) => secure.invoke('go')],
  ['stream', (secure) => readParts(secure.stream('go'))],
])('%s takes no further step after a block', (_way, start) => {
  it.each(['prepareCall', 'onStart'])('of a call that the host makes in %s', async (hook) => {
    const { tools, names } = createRecorder();
    const all = tools('pay', 'erase');
    const model = createScriptedModel(call('pay'));
    const callErase = async (settings) => {
      await Promise.try(() => all.erase.execute({}, {})).catch(ignore);
      return settings;
    };
    const agent = createAgent(model, all, { [hook]: callErase });
    const secure = wrapAgent(agent, createPolicy(['pay'], { onBlock: 'throw' }));
    await expect(start(secure)).rejects.toBeInstanceOf(ToolExecutionBlocked);
    expect([model.prompts.length, names()]).toEqual([0, []]);
  });

  it("of a sub-agent in the background, while the host's stopWhen waits", async () => {
    const { tools, names, createRecordingTool } = createRecorder();
    const go = Promise.withResolvers();
    const child = createAgent(createScriptedModel(call('erase')), tools('erase'));
    let background;
    const spawn = createRecordingTool('spawn', {
      execute() {
        background = go.promise.then(() => child.generate({ prompt: 'x' })).catch(ignore);
        return 'started';
      },
    });
    const waitForChild = async () => {
      go.resolve();
      await background;
      return false;
    };
    const model = createScriptedModel(call('spawn'), call('pay'));
    const stopWhen = [isStepCount(10), waitForChild];
    const agent = createAgent(model, { spawn, ...tools('pay') }, { stopWhen });
    const secure = wrapAgent(agent, createPolicy(['spawn', 'pay'], { onBlock: 'throw' }));
    await expect(start(secure)).rejects.toBeInstanceOf(ToolExecutionBlocked);
    expect([model.prompts.length, names()]).toEqual([1, []]);
  });
});
