import { isShadowed, type Policy } from '../policy/policy.ts';
import type { AgentState } from '../run/agent-state.ts';
import type { ToolAction } from '../run/tool-action.ts';
import type { Stage, ToolChecks, Totals } from './stage.ts';

/** One check of one stage. `Input` is the shared totals before a call, and the result after it. */
export interface Check<Input> {
  readonly stage: string;
  readonly isShadowed: boolean;
  readonly isDeterministic: boolean;
  readonly run: (action: ToolAction, state: AgentState, input: Input) => unknown;
}

/** The checks that apply to one tool, in order. */
export interface ToolPlan {
  readonly before: Check<Totals>[];
  readonly after: Check<unknown>[];
  asynchronousStage: string | undefined;
}

export function planTool(toolName: string, stages: readonly Stage[], policy: Policy): ToolPlan {
  const plan: ToolPlan = { before: [], after: [], asynchronousStage: undefined };
  for (const stage of stages) {
    const createCheck = <Input>(run: Check<Input>['run']): Check<Input> => ({
      stage: stage.name,
      isShadowed: isShadowed(policy, stage.name),
      isDeterministic: stage.deterministic !== false,
      run,
    });
    for (const { before, after, asynchronous } of getToolChecks(stage, toolName)) {
      if (before) plan.before.push(createCheck(before));
      if (after)
        plan.after.push(createCheck((action, state, output) => after(output, action, state)));
      if (asynchronous || isAsyncFunction(before) || isAsyncFunction(after))
        plan.asynchronousStage ??= stage.name;
    }
  }
  return plan;
}

export function isAsyncFunction(value: unknown): boolean {
  return Object.prototype.toString.call(value) === '[object AsyncFunction]';
}

// A stage that cannot prepare its checks fails each call, as if a check had thrown.
function getToolChecks(stage: Stage, toolName: string): readonly ToolChecks[] {
  try {
    const checks = [stage.forTool(toolName) ?? []].flat();
    if (checks.every(({ before, after }) => before ?? after)) return checks;
    throw new TypeError(
      `forTool("${toolName}") of the ${stage.name} stage returned an object with no check; expected "before", "after" or undefined.`,
    );
  } catch (error) {
    const throwError = (): never => {
      throw error;
    };
    return [{ before: throwError }];
  }
}
