import type { ActionCheck } from '../../evaluation/stage.ts';
import type { Verdict } from '../../evaluation/verdict.ts';
import type { ToolRule } from '../../policy/tool-rule.ts';
import type { Notes } from '../../run/tool-action.ts';
import { computeFingerprint } from '../../values/fingerprint.ts';
import type { CallHistory, RecordedCalls } from './call-history.ts';
import { compileExpression, type Expression, type Variables } from './cel/compile-expression.ts';
import { ExpressionError } from './cel/operations.ts';

const NO_HISTORY = { calls: [], unconfirmedCalls: [], isComplete: true };

interface CompiledRule extends ToolRule {
  readonly expression: Expression;
  readonly subject: string;
}

// A rule under a pattern applies to any number of tools.
const compiledRules = new WeakMap<ToolRule, CompiledRule>();

export const compileRule = (rule: ToolRule): CompiledRule =>
  compiledRules.getOrInsertComputed(rule, ({ when }) => ({
    ...rule,
    expression: compileExpression(when),
    subject: computeFingerprint(when),
  }));

/** Creates the check of one tool's `rules`. `history` is absent unless a rule reads it. */
export function createRulesCheck(rules: CompiledRule[], history?: CallHistory): ActionCheck {
  return ({ toolArgs }, state) => {
    const { tenantId, userId, context } = state;
    const variables = { args: toolArgs, run: { tenantId, userId, context }, now: new Date() };
    const findings: Verdict['findings'][number][] = [];
    let notes: Notes | undefined;
    for (const rule of rules) {
      const { when, decision, effect, expression, subject } = rule;
      try {
        const recorded = (expression.readsHistory && history?.readCalls(state)) || NO_HISTORY;
        if (!matchesRule(rule, variables, recorded)) continue;
      } catch (cause) {
        const reason = `The rule "${rule.reason ?? when}" could not be evaluated: ${(cause as Error).message}.`;
        findings.push({ rule: 'rules', decision: 'block', reason, subject, cause });
        continue;
      }
      const { reason = `The call matches the rule "${when}".` } = rule;
      if (effect) notes ??= { effect };
      if (decision) findings.push({ rule: 'rules', decision, reason, subject });
    }
    return { findings, notes };
  };
}

function matchesRule(
  { expression, effect }: CompiledRule,
  variables: Variables,
  { calls, unconfirmedCalls, isComplete }: RecordedCalls,
): boolean {
  const isMatch = expression.evaluate(variables, calls, isComplete);
  if (unconfirmedCalls.length === 0 || (isMatch && !effect)) return isMatch;

  // Of two parallel calls, neither would otherwise find the other in `history`.
  const isExtendedMatch = expression.evaluate(
    variables,
    [...calls, ...unconfirmedCalls],
    isComplete,
  );
  // Either effect may be the less restrictive one.
  if (effect && isMatch !== isExtendedMatch)
    throw new ExpressionError('its effect depends on a call whose outcome is not known');
  return isExtendedMatch;
}
