import { streamText, isStepCount } from 'ai';
import { describe, expect, it } from 'vitest';
import { ToolExecutionBlocked, wrapAgent } from '../index.ts';
import { createAgent, createPolicy, readParts, createRecorder } from '../test-support/fixtures.ts';
import { call, createScriptedModel } from '../test-support/scripted-model.ts';

const createTransform = (type, act) => (options) =>
  new TransformStream({
    transform: (part, controller) =>
      part.type === type ? act(options, controller) : controller.enqueue(part),
  });
const listPartTypes = async (result) => (await readParts(result)).map(({ type }) => type);

describe.each([
  ['stops the stream', createTransform('finish-step', ({ stopStream }) => stopStream())],
  ['terminates', createTransform('finish-step', (_options, controller) => controller.terminate())],
  ['drops its last part', createTransform('finish', () => undefined)],
])("where the host's transform %s", (_how, experimental_transform) => {
  it('the run ends, and a call that is left over is refused', async () => {
    const { createRecordingTool, tools, names } = createRecorder();
    const { pay } = tools('pay');
    const go = Promise.withResolvers();
    let late;
    const spawn = createRecordingTool('spawn', {
      execute: () => void (late = go.promise.then(() => pay.execute({}, {}))),
    });
    const agent = createAgent(createScriptedModel(call('spawn')), { spawn, pay });
    const secure = wrapAgent(agent, createPolicy(['spawn', 'pay']));
    const result = await secure.stream('go', { experimental_transform });
    await readParts(result);
    expect(secure.getState(result).phase).toBe('ANSWERING');
    go.resolve();
    await expect(late).rejects.toThrow(/has finished/);
    expect(names()).toEqual([]);
  });

  it('a block still fails the stream', async () => {
    const { tools, names } = createRecorder();
    const agent = createAgent(createScriptedModel(call('erase')), tools('pay', 'erase'));
    const secure = wrapAgent(agent, createPolicy(['pay'], { onBlock: 'throw' }));
    const parts = readParts(secure.stream('go', { experimental_transform }));
    await expect(parts).rejects.toBeInstanceOf(ToolExecutionBlocked);
    expect(names()).toEqual([]);
  });

  it('the parts are those of the bare SDK', async () => {
    const settings = () => ({
      model: createScriptedModel(call('pay')),
      tools: createRecorder().tools('pay'),
      stopWhen: isStepCount(5),
      experimental_transform,
    });
    expect(await listPartTypes(wrapAgent(settings(), createPolicy(['pay'])).stream('go'))).toEqual(
      await listPartTypes(streamText({ ...settings(), prompt: 'go' })),
    );
  });
});

it("goes on with a step that is retried behind the host's transform", async () => {
  const { tools, names } = createRecorder();
  const model = createScriptedModel({ type: 'error', error: new Error('Overloaded') }, call('pay'));
  const settings = { model, tools: tools('pay'), streamRetries: 1, onError() {} };
  const experimental_transform = () => new TransformStream();
  await readParts(
    wrapAgent(settings, createPolicy(['pay'])).stream('go', { experimental_transform }),
  );
  expect(names()).toEqual(['pay']);
});
