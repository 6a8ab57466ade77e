import { PASS } from '@guarded-agents/gate-core';
import { isStepCount, tool, ToolLoopAgent } from 'ai';
import { z } from 'zod';

/** Tools that only record their calls. */
export function createRecorder() {
  const ran = [];
  const createRecordingTool = (name, more = {}) =>
    tool({
      inputSchema: z.looseObject({}),
      execute: async (input) => {
        ran.push({ name, input });
        return `${name} succeeded`;
      },
      ...more,
    });
  const tools = (...names) =>
    Object.fromEntries(names.map((name) => [name, createRecordingTool(name)]));
  return { ran, createRecordingTool, tools, names: () => ran.map(({ name }) => name) };
}

/** Allows these tools as reads, and answers a refused call. */
export function createPolicy(allowedTools, { tools = {}, ...rules } = {}) {
  return {
    agentProfile: { agentId: 'test', allowedTools },
    onBlock: 'respond',
    ...rules,
    tools: Object.fromEntries(
      allowedTools.map((name) => [name, { effect: 'read', ...tools[name] }]),
    ),
  };
}

export const createAgent = (model, tools, more = {}) =>
  new ToolLoopAgent({ model, tools, stopWhen: isStepCount(10), ...more });

export const createWebSearch = () => ({
  type: 'provider',
  id: 'mock.web_search',
  args: {},
  isProviderExecuted: true,
  inputSchema: z.looseObject({}),
});

export async function readParts(starting) {
  return Array.fromAsync((await starting).stream);
}

/** A plug-in whose stage keeps what it is told that the model has read. */
export function createObserver() {
  const observed = [];
  const memory = {
    stage: 'observer',
    scope: 'conversation',
    version: 1,
    create: () => [],
    apply() {},
  };
  const stage = {
    name: 'observer',
    memories: [memory],
    forTool: () => ({ before: () => (observed.push('decision'), PASS) }),
    observe({ type, source, text, origin, action }) {
      if (type === 'text') observed.push(`${source}: ${text}`);
      if (type === 'unknown') observed.push(`unknown: ${origin}`);
      if (type === 'output' || type === 'error') observed.push(`${type}: ${action.toolName}`);
      return undefined;
    },
  };
  const plugin = {
    name: 'observer',
    apiVersion: 1,
    configSchema: { checks: { observer: z.strictObject({}) } },
    create: () => ({ stages: [stage] }),
  };
  return {
    observed,
    options: { plugins: [plugin] },
    rules: { enabledChecks: ['privilege', 'observer'] },
  };
}
