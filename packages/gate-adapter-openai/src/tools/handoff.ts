import type { Policy } from '@guarded-agents/gate-core';
import { isShadowed, matchesForbidden } from '@guarded-agents/gate-core/internal';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import {
  getTransferMessage,
  tool,
  type AgentInputItem,
  type HandoffInputData,
  type RunContext,
} from '@openai/agents-core';
import { getPublicAgent } from '../compat/builds.ts';
import { toItems } from '../history/input-items.ts';
import { loops } from '../runs/run-context.ts';
import type { AnyAgent, AnyFunctionTool, AnyHandoff, AnyTool } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';
import { listHandoffs } from './agent-tree.ts';
import { guardedInvokes } from './function-tool.ts';
import { parseRawInput, ToolGuard } from './tool-guard.ts';
import { assertInputVisible, parseInput } from './typed-handoff.ts';

const originals = getSharedMap<object, AnyHandoff>('handoffs');

export function isForbidden(policy: Policy, agent: AnyAgent, toolName: string): boolean {
  if (!policy.enabledChecks.includes('privilege') || isShadowed(policy, 'privilege')) return false;
  return [policy.agentProfile, policy.subAgents?.[agent.name]].some((access) =>
    access?.forbiddenTools?.some((pattern) => matchesForbidden(pattern, toolName)),
  );
}

/** A handoff must return an agent, so a refused one returns the calling agent. */
export function guardHandoff(
  listed: AnyHandoff,
  enforcement: ToolEnforcement,
  agent: AnyAgent,
  onTarget: (target: AnyAgent) => void,
): AnyHandoff {
  const handoff = originals.get(listed) ?? listed;
  assertInputVisible(handoff, enforcement);
  const guard = new ToolGuard(enforcement, agent, handoff.toolName, 'handoff');
  const guarded = handoff.clone({
    async onInvokeHandoff(context, input) {
      const parsed = await parseInput(handoff, input);
      const loop = loops.getStore() ?? {};
      let target: AnyAgent | undefined;
      await guard.execute<string>(
        { input: parsed ? parsed.value : parseRawInput(input) },
        async () => {
          // The returned agent may differ from the declared one.
          target = await (parsed
            ? parsed.invoke(context)
            : handoff.onInvokeHandoff(context, input));
          onTarget(target);
          return getTransferMessage(target);
        },
        (error) => {
          target = undefined;
          return (loop.handoffRefusal = guard.formatRefusal(error));
        },
      );
      return target ?? getPublicAgent(agent);
    },
  });
  originals.set(guarded, handoff);
  return Object.defineProperty(guarded, 'inputFilter', {
    get: () => createInputFilter(handoff, enforcement),
  });
}

/** The filter is the only hook that sees the handoff's result before the model does. */
function createInputFilter(
  handoff: AnyHandoff,
  enforcement: ToolEnforcement,
): AnyHandoff['inputFilter'] {
  const loop = loops.getStore();
  const hostFilter = handoff.inputFilter ?? loop?.runner?.config.handoffInputFilter;
  // The SDK rejects any filter on server-managed history.
  if (!loop || loop.isServerManaged || (hostFilter && typeof hostFilter !== 'function'))
    return hostFilter;
  return (data) => {
    const text = loop.handoffRefusal;
    loop.handoffRefusal = undefined;
    if (text === undefined) {
      if (!hostFilter) return data;
      const readChanges = loop.transcript?.snapshotItems(listHistory(data));
      const filtered = hostFilter(data);
      readChanges?.(listHistory(filtered));
      return filtered;
    }
    const result = data.newItems.at(-1);
    if (result?.type === 'handoff_output_item') {
      result.rawItem.output = { type: 'text', text };
      enforcement.run.answeredByFramework(result.rawItem.callId, handoff.toolName);
    }
    return data;
  };
}

function listHistory(data: HandoffInputData): AgentInputItem[] {
  const generated = [...data.preHandoffItems, ...data.newItems].map(({ rawItem }) => rawItem);
  return [...toItems(data.inputHistory), ...(generated as AgentInputItem[])];
}

/** Creates a function tool in place of each forbidden handoff, so that its call gets a refusal. */
export async function createForbiddenStubs(
  enforcement: ToolEnforcement,
  agent: AnyAgent,
  runContext: RunContext,
  tools: readonly AnyTool[],
): Promise<AnyTool[]> {
  const stubs: AnyFunctionTool[] = [];
  for (const handoff of listHandoffs(agent)) {
    const name = handoff.toolName;
    if (!isForbidden(enforcement.policy, agent, name) || tools.some((each) => each.name === name))
      continue;
    if (!(await handoff.isEnabled({ runContext, agent }))) continue;
    const guard = new ToolGuard(enforcement, agent, name, 'handoff');
    const invoke: AnyFunctionTool['invoke'] = (_context, input, details) =>
      guard.execute(
        { input: parseRawInput(input), callId: details?.toolCall?.callId },
        () => Promise.reject(new TypeError(`The forbidden handoff "${name}" was admitted.`)),
        (error) => guard.formatRefusal(error),
      );
    guardedInvokes.set(invoke, { enforcement, original: invoke, isRunnerCopy: true });
    const parameters = handoff.inputJsonSchema as never;
    const defaults = tool({ name, description: '', parameters, strict: false, execute: () => '' });
    stubs.push({ ...defaults, ...handoff.getHandoffAsFunctionTool(), invoke } as AnyFunctionTool);
  }
  return stubs as AnyTool[];
}
