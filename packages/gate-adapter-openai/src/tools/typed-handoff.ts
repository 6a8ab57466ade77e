import { AdapterError } from '@guarded-agents/gate-core';
import type { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import type { handoff as sdkHandoff, RunContext } from '@openai/agents-core';
import { findAgentBuild, getImportedBuild } from '../compat/builds.ts';
import type { AnyAgent, AnyHandoff } from '../sdk-types.ts';
import { getSharedMap } from '../shared-state.ts';

/** A handoff's input as `onHandoff` receives it, and a function that completes the handoff. */
interface ParsedInput {
  readonly value: unknown;
  invoke(context: RunContext): Promise<AnyAgent>;
}

/** Keyed by `onInvokeHandoff`, which a clone keeps unless it changes the behaviour. */
const parsers = getSharedMap<object, (input: string) => Promise<ParsedInput>>('handoff-parsers');

/** The stages that may have a rule for a tool that has no entry in the policy. */
const ARGUMENT_STAGES = new Set(['contracts', 'barriers']);

/**
 * Creates a handoff as the SDK's `handoff` does, but lets GATE decide on the parsed input.
 * @param agent The agent to hand off to.
 * @param config The SDK's options. Rules see the output of `inputType`.
 */
export const handoff: typeof sdkHandoff = (agent, config = {}) => {
  const { core } = findAgentBuild(agent) ?? getImportedBuild();
  const created = core.handoff(agent, config);
  const { inputType } = config;
  if (!inputType) return created;
  // The SDK hides its parser in a closure, so a second handoff does nothing but parse.
  const parser = core.handoff(agent, {
    inputType,
    onHandoff: (target, value) => void Object.assign(target, { value }),
  });
  parsers.set(created.onInvokeHandoff, async (input) => {
    const parsed: ParsedInput = {
      value: undefined,
      async invoke(context) {
        await config.onHandoff?.(context as never, parsed.value as never);
        return agent as AnyAgent;
      },
    };
    await parser.onInvokeHandoff(parsed as never, input);
    return parsed;
  });
  return created;
};

/** Returns `undefined` for a handoff that this module did not create. Rejects as the SDK would. */
export function parseInput(handoff: AnyHandoff, input: string): Promise<ParsedInput> | undefined {
  return parsers.get(handoff.onInvokeHandoff)?.(input);
}

/** Throws if a rule would evaluate an input that the SDK's schema may change after the decision. */
export function assertInputVisible(handoff: AnyHandoff, { monitor }: ToolEnforcement): void {
  const { toolName, inputJsonSchema, onInvokeHandoff } = handoff;
  if (Object.keys(inputJsonSchema.properties ?? {}).length === 0 || parsers.has(onInvokeHandoff))
    return;
  const hasRules =
    monitor.tools.all(toolName).length > 0 ||
    monitor.stages.some(
      (stage) =>
        ARGUMENT_STAGES.has(stage.name) && [stage.forTool(toolName) ?? []].flat().length > 0,
    );
  if (!hasRules) return;
  throw new AdapterError(
    `GATE cannot apply the rules for "${toolName}", since the SDK parses its input only after the decision. Create it with the handoff() of @guarded-agents/gate-adapter-openai, which takes the same arguments.`,
  );
}
