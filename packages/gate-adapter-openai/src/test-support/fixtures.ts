import { memoryStore, type GateConfig } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { tool, type MCPServer } from '@openai/agents';
import { z } from 'zod';
import { pauseOf, type SecureOpenAIAgent } from '../index.ts';

/** Refusals go to the model unless `rest` overrides `onBlock`, and the flow stage is off. */
export function createPolicy(
  allowedTools: string[],
  rest: Partial<GateConfig> = {},
  forbiddenTools?: string[],
): GateConfig {
  return {
    agentProfile: { agentId: 'subject', allowedTools, ...(forbiddenTools && { forbiddenTools }) },
    enabledChecks: ['privilege', 'dfa', 'contracts'],
    onBlock: 'respond',
    ...rest,
  };
}

/** Creates tools whose handlers only record their calls. */
export function createRecorder() {
  const ran: string[] = [];
  const args: unknown[] = [];
  const record = (name: string, given?: unknown): string => {
    ran.push(name);
    args.push(given);
    return `${name} ran`;
  };
  const make = (name: string, options: object = {}) =>
    tool({
      name,
      description: name,
      parameters: z.object({}),
      execute: (given) => record(name, given),
      ...options,
    });
  return { ran, args, record, make };
}

export function createMcpServer(
  name: string,
  tools: string[],
  handler: (name: string, args: unknown) => string,
): MCPServer {
  const inputSchema = {
    type: 'object' as const,
    properties: {},
    required: [],
    additionalProperties: false,
  };
  const doNothing = async () => undefined;
  return {
    name,
    cacheToolsList: false,
    connect: doNothing,
    close: doNothing,
    invalidateToolsCache: doNothing,
    listTools: async () => tools.map((each) => ({ name: each, inputSchema })),
    callTool: async (each, args) => [{ type: 'text', text: handler(each, args) }],
  };
}

/** A store with its queue. A new agent wrapped on `options()` simulates a restarted process. */
export function createApprovals() {
  const store = memoryStore();
  const queue = new ApprovalQueue({ store });
  return {
    queue,
    options: () => ({ store, approvalQueue: new ApprovalQueue({ store }) }),
    /** Approves all that a paused result waits for, and gives its run's id. */
    approve: async (result: unknown): Promise<string> => {
      const pause = pauseOf(result);
      if (!pause) throw new Error('The run did not pause.');
      for (const { id } of pause.requests) await queue.approve(id, 'approver');
      return pause.runId;
    },
  };
}

export const MODES = ['plain', 'streamed'] as const;
type Mode = (typeof MODES)[number];

async function drainStream(streaming: ReturnType<SecureOpenAIAgent['stream']>) {
  const result = await streaming;
  for await (const _event of result);
  await result.completed;
  return result;
}

export function startRun(
  mode: Mode,
  secure: SecureOpenAIAgent,
  options: object = {},
  input: Parameters<SecureOpenAIAgent['invoke']>[0] = 'go',
) {
  return mode === 'plain'
    ? secure.invoke(input, options)
    : drainStream(secure.stream(input, options));
}

export function resumeRun(
  mode: Mode,
  secure: SecureOpenAIAgent,
  runId: string,
  options: object = {},
) {
  return mode === 'plain'
    ? secure.resume(runId, options)
    : drainStream(secure.resume(runId, { ...options, stream: true }));
}

export const REFUSED = /^GATE refused the call/;
