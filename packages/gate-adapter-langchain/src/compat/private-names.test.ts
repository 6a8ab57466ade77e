import { readFileSync } from 'node:fs';
import { createAgent } from 'langchain';
import { expect, it, onTestFinished, vi } from 'vitest';
import { wrapAgent } from '../index.ts';
import { createScriptedModel } from '../test-support/scripted-model.ts';
import { createPolicy } from '../test-support/tools.ts';

vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal();
  return { ...fs, readFileSync: vi.fn(fs.readFileSync) };
});

it.each([
  ['langgraph', '__pregel_read'],
  ['langgraph', '__pregel_checkpointer'],
  ['langgraph', '__pregel_scratchpad'],
  ['langgraph', '__pregel_send'],
  ['langgraph', '__pregel_stream'],
  ['langgraph', '__resume__'],
  ['langgraph', 'currentTaskInput'],
  ['langgraph', 'StreamMessagesHandler'],
  ['langgraph', 'StreamProtocolMessagesHandler'],
  ['langgraph', 'StreamToolsHandler'],
  ['core', 'event_stream_tracer'],
  ['core', 'log_stream_tracer'],
])('refuses a version of @langchain/%s that renamed %s', (packageName, name) => {
  const readOriginal = readFileSync.getMockImplementation();
  readFileSync.mockImplementation((...args) => readOriginal(...args).replaceAll(name, `${name}2`));
  onTestFinished(() => void readFileSync.mockReset());
  expect(() => wrapAgent(createAgent({ model: createScriptedModel() }), createPolicy())).toThrow(
    new RegExp(`@langchain/${packageName} \\d+\\.\\d+.*${name}`),
  );
});
