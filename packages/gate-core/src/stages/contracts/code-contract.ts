import type { ConfigIssue } from '../../errors/config-error.ts';
import type { ToolChecks } from '../../evaluation/stage.ts';
import { isAsyncFunction } from '../../evaluation/tool-plan.ts';
import { createBlockVerdict, PASS, type Verdict } from '../../evaluation/verdict.ts';
import { validateCheckEnabled, validateToolAllowed } from '../../policy/validate-consistency.ts';
import { suggestName } from '../../policy/nearest-name.ts';
import type { Policy } from '../../policy/policy.ts';
import type { AgentState } from '../../run/agent-state.ts';
import type { ToolAction } from '../../run/tool-action.ts';
import { mapMaybeAsync, type MaybePromise } from '../../values/maybe-promise.ts';

/** Only `true` passes. A string is the reason for not passing. */
export type ConditionAnswer = MaybePromise<boolean | string>;

/** A condition may be asked more than once about one call, so it should change nothing. */
export interface CodeContract {
  precondition?(action: ToolAction, state: Readonly<AgentState>): ConditionAnswer;
  postcondition?(result: unknown, action: ToolAction, state: Readonly<AgentState>): ConditionAnswer;
}

/** By tool name or pattern. */
export type CodeContracts = Readonly<Record<string, CodeContract | readonly CodeContract[]>>;

const CONDITIONS = ['precondition', 'postcondition'] as const;

export function createCodeChecks(contract: CodeContract): ToolChecks {
  return {
    before:
      contract.precondition &&
      ((action, state) => toVerdict('precondition', contract.precondition?.(action, state))),
    after:
      contract.postcondition &&
      ((result, action, state) =>
        toVerdict('postcondition', contract.postcondition?.(result, action, state))),
    asynchronous: CONDITIONS.some((condition) => isAsyncFunction(contract[condition])),
  };
}

function toVerdict(rule: string, answer: unknown): MaybePromise<Verdict> {
  return mapMaybeAsync(answer, (settled): Verdict => {
    if (settled === true) return PASS;
    const reason =
      typeof settled === 'string' && settled ? settled : `The tool's ${rule} does not hold.`;
    return createBlockVerdict(rule, reason);
  });
}

export function validateCodeContracts(contracts: CodeContracts, policy: Policy): ConfigIssue[] {
  const allowed = new Set(policy.agentProfile.allowedTools);
  return Object.entries(contracts).flatMap(([tool, entry]) => {
    const path = ['options', 'contracts', tool];
    return [
      ...validateCheckEnabled('contracts', policy.enabledChecks, path),
      ...validateToolAllowed(tool, allowed, path),
      ...[entry].flat().flatMap((contract) => validateContractShape(contract, path)),
    ];
  });
}

function validateContractShape(contract: CodeContract | undefined, path: string[]): ConfigIssue[] {
  const issues = Object.entries(contract ?? {})
    .filter(([key, value]) => typeof value === 'function' && !CONDITIONS.includes(key as never))
    .map(([key]) => ({
      path: [...path, key],
      message: `Unknown key "${key}".${suggestName(key, CONDITIONS)}`,
    }));
  if (issues.length > 0) return issues;
  const given = CONDITIONS.filter((name) => contract?.[name] !== undefined);
  if (given.length > 0 && given.every((name) => typeof contract?.[name] === 'function')) return [];
  const message = 'A contract is an object with a precondition or a postcondition function.';
  return [{ path, message }];
}
