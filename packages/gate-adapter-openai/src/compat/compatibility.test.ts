import { Agent, RunContext, Runner, StreamedRunResult } from '@openai/agents';
import { afterEach, expect, it, vi } from 'vitest';
import { createPolicy, createRecorder } from '../test-support/fixtures.ts';

afterEach(() => vi.resetModules());

it.each([
  ['getAllTools', Agent],
  ['getEnabledHandoffs', Agent],
  ['getSystemPrompt', Agent],
  ['_addItem', StreamedRunResult],
  ['_resolveToolInvocationApproval', RunContext],
  ['run', Runner],
])('refuses to wrap, naming the version, if the SDK lacks %s', async (name, { prototype }) => {
  const { wrapAgent } = await import('../index.ts');
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  const agent = new Agent({ name: 'main' });
  delete prototype[name];
  try {
    expect(() => wrapAgent(agent, createPolicy([]))).toThrow(
      new RegExp(`@openai/agents-core \\d+\\.\\d+\\.\\d+: expected \\w+\\.${name} `),
    );
  } finally {
    Object.defineProperty(prototype, name, descriptor);
  }
});

it.each(['getAllTools', 'getEnabledHandoffs', 'getSystemPrompt'])(
  'forwards every argument of %s',
  async (name) => {
    const { wrapAgent } = await import('../index.ts');
    const method = vi.fn(async () => []);
    const agent = Object.assign(
      new Agent({ name: 'main', tools: [createRecorder().make('find')] }),
      {
        [name]: method,
      },
    );
    wrapAgent(agent, createPolicy(['find']));
    const args = [new RunContext(), undefined, { added: true }];
    await agent[name](...args);
    expect(method).toHaveBeenCalledExactlyOnceWith(...args);
  },
);
