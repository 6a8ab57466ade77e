import { AdapterError } from '@guarded-agents/gate-core';
import { getEnforcement, type ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { assertUnclaimed } from '@guarded-agents/gate-enforcement/internal';
import type { RunContext } from '@openai/agents-core';
import { canPause, getRun, guardedRuns } from '../runs/run-context.ts';
import type { AnyAgent, AnyFunctionTool, AnyTool, ToolOfType } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import { requireAgentBuild } from './agent-tree.ts';
import { guardComputer } from './computer.ts';
import { guardedInvokes, guardFunction, type GuardedFunction } from './function-tool.ts';
import { getHostedServer, guardHostedServer, registerHostedServer } from './hosted-mcp.ts';
import { guardShellOrPatch } from './shell-and-patch.ts';
import { findUnmediated } from './unmediated.ts';

type Guardrail = NonNullable<AnyFunctionTool['outputGuardrails']>[number];

interface Copy {
  readonly tool: AnyTool;
  readonly overrides: object;
  /** The values from which `overrides` was created. */
  readonly dependencies: readonly unknown[];
  /** Present if GATE answers the tool's `needsApproval`. */
  readonly parser?: GuardedFunction['parser'];
}

// The SDK compares tools by identity from one turn to the next.
const copies = getSharedMap<AnyAgent, WeakMap<AnyTool, Copy>>('copies');
const sources = getSharedMap<AnyTool, AnyTool>('sources');

/** Returns the enforcement that claimed `tool`, or the tool of which it is a copy. */
export function findToolOwner(tool: AnyTool): ToolEnforcement | undefined {
  const source = sources.get(tool) ?? tool;
  return (
    getEnforcement(source) ?? guardedInvokes.get((source as AnyFunctionTool).invoke)?.enforcement
  );
}

export function assertToolUnclaimed(tool: AnyTool, enforcement: ToolEnforcement): void {
  assertUnclaimed(tool, tool.name, enforcement);
  const owner = findToolOwner(tool) ?? enforcement;
  if (owner === enforcement || owner.isClosed) return;
  throw new AdapterError(
    `"${tool.name}" is a copy of a tool that is already guarded for the agent "${owner.policy.agentProfile.agentId}". Give each wrapped agent its own instance.`,
  );
}

/** Returns the guarded copy of `listed` that the runner receives. `agent.tools` is not modified. */
export function getRunnerCopy(
  listed: AnyTool,
  enforcement: ToolEnforcement,
  agent: AnyAgent,
  context: RunContext,
): AnyTool {
  const tool = sources.get(listed) ?? listed;
  assertToolUnclaimed(tool, enforcement);
  if (tool.type === 'function' && guardedInvokes.get(tool.invoke)?.isRunnerCopy) return tool;

  const agentCopies = copies.getOrInsertComputed(agent, () => new WeakMap());
  const dependencies = listDependencies(tool, enforcement);
  let copy = agentCopies.get(tool);
  if (!copy || !hasSameElements(copy.dependencies, dependencies)) {
    const guarded = guardFunction(tool, enforcement, agent);
    const unmediated = !guarded && findUnmediated(tool, enforcement.policy);
    if (unmediated) {
      enforcement.acceptUnmediated(...unmediated, getRun(enforcement));
      return tool;
    }
    const overrides = guarded
      ? createFunctionOverrides(tool as AnyFunctionTool, guarded, enforcement)
      : createOverrides(tool, enforcement, agent);
    const parser = 'needsApproval' in overrides ? guarded?.parser : undefined;
    copy = { tool: { ...tool, ...overrides }, overrides, dependencies, parser };
    if (tool.type === 'hosted_tool')
      guardToolSearch(tool, copy.tool as typeof tool, enforcement, agent);
    agentCopies.set(tool, copy);
    sources.set(copy.tool, tool);
  }
  // The SDK stores a run's computer on the tool, so that copy is not refreshed.
  if (tool.type !== 'computer') Object.assign(copy.tool, tool, copy.overrides);
  if (tool.type === 'hosted_tool') registerHostedServer(tool, agent, context);
  if (copy.parser)
    guardedRuns.get(enforcement.run)?.interruptions.registerParser(agent, copy.parser);
  return copy.tool;
}

const hasSameElements = (left: readonly unknown[], right: readonly unknown[]): boolean =>
  left.length === right.length && left.every((value, index) => Object.is(value, right[index]));

/** Includes the contents of `providerData` and of the guardrail lists, which the host may modify in place. */
function listDependencies(tool: Record<string, unknown>, enforcement: ToolEnforcement): unknown[] {
  const { name, invoke, shell, editor, needsApproval, onApproval } = tool;
  const values = [
    enforcement,
    canPause(enforcement),
    name,
    invoke,
    shell,
    editor,
    needsApproval,
    onApproval,
  ];
  for (const container of [tool.providerData, tool.inputGuardrails, tool.outputGuardrails])
    values.push(container, ...Object.values(container ?? {}));
  return values;
}

function createFunctionOverrides(
  tool: AnyFunctionTool,
  { name, invoke, needsApproval, parser }: GuardedFunction,
  enforcement: ToolEnforcement,
): object {
  // The model receives a guardrail's rejection message in place of the tool's result.
  const observeGuardrail = (guardrail: Guardrail): Guardrail => ({
    ...guardrail,
    async run(...args) {
      const output = await guardrail.run(...args);
      if (output.behavior?.type === 'rejectContent')
        enforcement.run.read([
          { role: 'outsider', text: output.behavior.message, origin: `a guardrail of ${name}` },
        ]);
      return output;
    },
  });
  return {
    invoke,
    // The guard applies the timeout to the handler alone, so that approval does not count against it.
    timeoutMs: undefined,
    inputGuardrails: (tool.inputGuardrails as typeof tool.outputGuardrails)?.map(observeGuardrail),
    outputGuardrails: tool.outputGuardrails?.map(observeGuardrail),
    ...((canPause(enforcement) || parser.hasApprovalFunction) && { needsApproval }),
  };
}

function createOverrides(tool: AnyTool, enforcement: ToolEnforcement, agent: AnyAgent): object {
  if (tool.type === 'shell' || tool.type === 'apply_patch')
    return guardShellOrPatch(tool, enforcement, agent);
  if (tool.type === 'computer')
    return guardComputer(tool as ToolOfType<'computer'>, enforcement, agent);
  const server = getHostedServer(tool);
  return server ? guardHostedServer(server, enforcement) : {};
}

/** The tools that a client-side search returns never pass through `getAllTools`. */
function guardToolSearch(
  tool: ToolOfType<'hosted_tool'>,
  copy: typeof tool,
  enforcement: ToolEnforcement,
  agent: AnyAgent,
): void {
  const { core } = requireAgentBuild(agent);
  const search = core.getClientToolSearchExecutor(tool);
  if (!search) return;
  core.attachClientToolSearchExecutor(copy, async (args) => {
    const found = [(await search(args)) ?? []].flat();
    return getRun(enforcement).runFatalCheck(() =>
      found.map((each) => getRunnerCopy(each, enforcement, agent, args.runContext)),
    );
  });
}
