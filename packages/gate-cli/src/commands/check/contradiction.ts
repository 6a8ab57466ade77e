import { createAgentState, GateMonitor, type ValueRule } from '@guarded-agents/gate-core';

const BOUNDS = [
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

/** Whether no value can meet all these rules. The check is incomplete, but has no false positives. */
export async function isUnsatisfiable(given: readonly ValueRule[]): Promise<boolean> {
  const rules = given.flatMap((rule) => [rule, ...(rule.allOf ?? [])]);
  const choices = rules.flatMap((rule) => (rule.const === undefined ? [] : [[rule.const]]))[0];
  const values = choices ?? rules.find((rule) => rule.enum)?.enum;
  if (values) return !(await hasMatchingValue(values, given));

  const stated = rules.flatMap(({ type }) => (type ? [[type].flat()] : []));
  const normalizeType = (type: string): string => (type === 'integer' ? 'number' : type);
  const shared = stated[0]?.filter((type) =>
    stated.every((types) => types.map(normalizeType).includes(normalizeType(type))),
  );
  if (shared?.length === 0) return true;
  // A value of another type, such as null, would meet any bounds.
  if (shared && shared.length > 1) return false;

  const getMaximum = (key: keyof ValueRule): number =>
    Math.max(...rules.map((rule) => (rule[key] as number | undefined) ?? -Infinity));
  const getMinimum = (key: keyof ValueRule): number =>
    Math.min(...rules.map((rule) => (rule[key] as number | undefined) ?? Infinity));
  return (
    getMaximum('minimum') > getMinimum('maximum') ||
    getMaximum('minimum') >= getMinimum('exclusiveMaximum') ||
    getMaximum('exclusiveMinimum') >=
      Math.min(getMinimum('maximum'), getMinimum('exclusiveMaximum')) ||
    BOUNDS.some(([low, high]) => getMaximum(low) > getMinimum(high))
  );
}

async function hasMatchingValue(
  values: readonly unknown[],
  rules: readonly ValueRule[],
): Promise<boolean> {
  const args = Object.fromEntries(rules.map((rule, index) => [`rule${index}`, rule]));
  const monitor = new GateMonitor({
    agentProfile: { agentId: 'check', allowedTools: ['tool'] },
    enabledChecks: ['contracts'],
    tools: { tool: { args } },
  });
  for (const value of values) {
    const toolArgs = Object.fromEntries(Object.keys(args).map((name) => [name, value]));
    const action = { toolName: 'tool', toolArgs };
    const { decision } = await monitor.validateAction(action, createAgentState('check'));
    if (decision === 'allow') return true;
  }
  return false;
}
