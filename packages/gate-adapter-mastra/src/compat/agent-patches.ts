import { inspect } from 'node:util';
import { AdapterError, getEnforcement, markGuarded } from '@guarded-agents/gate-enforcement';
import type { Agent } from '@mastra/core/agent';
import type { ToolHooks } from '@mastra/core/tools';
import { describingContexts, findAgentRun, type AgentRun } from '../agent-run.ts';
import { guardSteps } from '../guard-steps.ts';
import { guardTools, type ToolSet } from '../guard-tools.ts';
import { startTurn, type LoopCall, type RunOptions } from '../start-turn.ts';
import { addMcpNames } from '../tool-names.ts';
import {
  assertLocalExecution,
  isLocalAgent,
  mastra,
  refuseRealtimeVoice,
} from './agent-members.ts';

type Interceptor = (agent: Agent, args: never, proceed: (args?: unknown[]) => unknown) => unknown;
type HookedTool = [name: string, tool: object, hooks: ToolHooks];
type ToolSources = Parameters<Agent['getToolsForExecution']>[0];

const LOOP_METHODS = ['generate', 'stream', 'resumeGenerate', 'resumeStream'];
/** These run tools without the loop's per-step hook, or call `execute` themselves. */
const REFUSED_METHODS = [
  'generateLegacy',
  'streamLegacy',
  'network',
  'resumeNetwork',
  'recoverResume',
];

/** Patches the class of `agent`, so that sub-agents and agents inside tools are guarded too. */
export function patchAgentClass(agent: Agent): void {
  let prototype = agent as object;
  for (let next = prototype; 'convertTools' in next; next = Object.getPrototypeOf(next) as object)
    prototype = next;
  const patchGuarded = (method: string, intercept: Interceptor): void =>
    mastra.patchMethod<never, Agent>(prototype, method, (self, args, proceed) =>
      findAgentRun() || getEnforcement(self) ? intercept(self, args, proceed) : proceed(),
    );
  const refuseMethod = (method: string, feature = `Agent.${method}`): void =>
    patchGuarded(method, async ({ id }) => {
      throw new AdapterError(`GATE cannot guard ${feature} of "${id}". Use generate or stream.`);
    });

  for (const method of LOOP_METHODS)
    patchGuarded(method, (agent, [input, options]: [unknown, RunOptions?], proceed) => {
      const start = (guarded: RunOptions): unknown => proceed([input, guarded]);
      return runLoop({ agent, method, input, options: options ?? {}, start });
    });
  for (const method of REFUSED_METHODS) refuseMethod(method);
  // Only the durable loop calls this. It logs and ignores an error from `convertTools`.
  refuseMethod('__getModelAndModelList', 'durable execution');
  // A resumed call runs before any step is prepared, so tools are guarded as they are assembled.
  patchGuarded('convertTools', convertTools);
  patchGuarded('wrapToolWithHooks', (_agent, [name, tool, hooks]: HookedTool, proceed) =>
    proceed([name, tool, { ...hooks, beforeToolCall: refuseChangedInput(hooks) }]),
  );
  patchGuarded('getVoice', async (_agent, _args, proceed) =>
    refuseRealtimeVoice((await proceed()) as object),
  );
  // Mastra runs a stored version of an agent on a copy.
  patchGuarded('__fork', (original, _args, proceed) => {
    const [fork, enforcement] = [proceed() as Agent, getEnforcement(original)];
    if (enforcement) markGuarded(fork, fork.name, enforcement);
    return fork;
  });
}

// A schema may produce values that JSON drops or rejects, such as a Set or a bigint.
const formatInput = (input: unknown): string =>
  inspect(input, { depth: null, maxArrayLength: null, maxStringLength: null, sorted: true });

/** Mastra calls this hook after the guard, with the object that it then gives the handler. */
function refuseChangedInput(hooks: ToolHooks): ToolHooks['beforeToolCall'] {
  return async (context) => {
    const checkedInput = formatInput(context.input);
    const result = await hooks.beforeToolCall?.(context);
    if (formatInput(context.input) === checkedInput) return result;
    throw new AdapterError(
      `beforeToolCall changed the input of "${context.toolName}" after GATE had checked it.`,
    );
  };
}

/** Makes `call` in the current run, or in a new run of the agent's own enforcement. */
async function runLoop(call: LoopCall): Promise<unknown> {
  const [current, enforcement] = [findAgentRun(), getEnforcement(call.agent)];
  if (enforcement && (enforcement !== current?.enforcement || current.run.finished))
    return startTurn(enforcement, { ...call, start: (options) => runLoop({ ...call, options }) });
  current?.run.runFatalCheck(() => assertLocalExecution(call.agent));
  return call.start(await guardSteps(current as AgentRun, call.agent, call.options));
}

async function convertTools(
  agent: Agent,
  [sources]: [ToolSources],
  proceed: (args?: unknown[]) => unknown,
): Promise<unknown> {
  const agentRun = findAgentRun();
  const { requestContext, toolsets = {} } = sources;
  if (!agentRun && describingContexts.has(requestContext as object)) return proceed();
  if (!agentRun)
    throw new AdapterError(`GATE cannot guard the tools of "${agent.id}" outside a run.`);
  const { run, enforcement, mcpNames } = agentRun;
  const resolvedAgentTools =
    sources.resolvedAgentTools ??
    (await agent.listTools({ requestContext, resolveWebSearch: false }));
  for (const tools of [resolvedAgentTools, ...Object.values(toolsets)])
    addMcpNames(mcpNames, tools);
  const tools = (await proceed([{ ...sources, resolvedAgentTools }])) as ToolSet;
  // This run sees neither the inputs nor the calls of a remote agent, or of one under another policy.
  const externalKeys = Object.entries(await agent.listAgents({ requestContext }))
    .filter(([, sub]) => !isLocalAgent(sub) || (getEnforcement(sub) ?? enforcement) !== enforcement)
    .map(([name]) => `agent-${name}`);
  const guarded = run.runFatalCheck(() => guardTools(agentRun, agent, tools, externalKeys));
  return Object.assign(tools, guarded);
}
