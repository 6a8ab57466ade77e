import { ConfigError, type ConfigIssue } from '../errors/config-error.ts';
import { validatePlugins, type GatePlugin } from '../evaluation/plugin.ts';
import { isPlainObject } from '../values/json.ts';
import { listChecksEnabledByKey, validateConsistency } from './validate-consistency.ts';
import { getPolicySchema, listReservedNames } from './policy-schema.ts';
import type { Policy } from './policy.ts';
import { convertIssues, formatZodMessage } from './schema-issues.ts';
import { validateExpressions } from './tool-rule.ts';
import { validateTrust } from './validate-trust.ts';

const MAX_POLICY_DEPTH = 64;

/**
 * Validates a policy and fills in its defaults.
 *
 * @param config - The policy, as plain data.
 * @param options - The plug-ins whose keys the policy may use.
 * @throws ConfigError that lists every issue.
 */
export function parsePolicy(
  config: unknown,
  { plugins = [] }: { plugins?: readonly GatePlugin[] } = {},
): Policy {
  const structuralIssues = [
    ...validatePlugins(plugins, listReservedNames()),
    ...validateStructure(config, []),
  ];
  if (structuralIssues.length > 0) throw new ConfigError(structuralIssues);

  const schema = getPolicySchema(plugins);
  const { data, error } = schema.safeParse(config, { error: formatZodMessage, reportInput: true });
  const issues = [
    ...convertIssues(error?.issues ?? []),
    ...validateExpressions(config),
    ...validateConsistency(config, plugins),
    ...(data ? validateTrust(data) : []),
  ];
  if (data === undefined || issues.length > 0) throw new ConfigError(issues);
  const enabledByKey = listChecksEnabledByKey(data, plugins);
  return { ...data, enabledChecks: [...new Set([...data.enabledChecks, ...enabledByKey])] };
}

// The schema would drop a "__proto__" key silently, and would not terminate on a cycle.
function validateStructure(value: unknown, path: string[], parents: unknown[] = []): ConfigIssue[] {
  if (!isPlainObject(value) && !Array.isArray(value)) return [];
  if (parents.includes(value) || path.length > MAX_POLICY_DEPTH) {
    return [{ path, message: `A policy has no cycles, and at most ${MAX_POLICY_DEPTH} levels.` }];
  }
  const chain = [...parents, value];
  return Object.entries(value).flatMap(([key, item]) => {
    if (key === '__proto__') return { path: [...path, key], message: 'This name cannot be used.' };
    return typeof item === 'object' ? validateStructure(item, [...path, key], chain) : [];
  });
}
