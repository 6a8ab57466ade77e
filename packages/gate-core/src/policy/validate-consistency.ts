import type { ConfigIssue } from '../errors/config-error.ts';
import type { GatePlugin } from '../evaluation/plugin.ts';
import { BUILT_IN_CHECKS } from './policy.ts';
import { suggestName } from './nearest-name.ts';
import { hasPatternOverlap } from './tool-pattern.ts';
import { listToolReferences, toRecord, toStrings } from './tool-references.ts';

type Path = ConfigIssue['path'];

const CHECK_OF_TOOL_KEY = {
  after: 'dfa',
  args: 'contracts',
  askWhen: 'contracts',
  rules: 'contracts',
  contract: 'contracts',
};

/** Settings that are well formed, but that would have no effect. */
export function validateConsistency(
  config: unknown,
  plugins: readonly GatePlugin[],
): ConfigIssue[] {
  const policy = toRecord(config);
  const profile = toRecord(policy.agentProfile);
  const enabled = [
    ...(Array.isArray(policy.enabledChecks) ? toStrings(policy.enabledChecks) : BUILT_IN_CHECKS),
    ...listChecksEnabledByKey(policy, plugins),
  ];
  const pluginChecks = plugins.flatMap(({ configSchema }) =>
    Object.keys(configSchema.checks ?? {}),
  );
  const allowed = new Set(toStrings(profile.allowedTools));
  const issues: ConfigIssue[] = [];

  const requireCheck = (check: string, path: Path, setting: unknown): void => {
    if (setting !== undefined) issues.push(...validateCheckEnabled(check, enabled, path));
  };
  const [forbiddenTool] = toStrings(profile.forbiddenTools);
  requireCheck('privilege', ['agentProfile', 'forbiddenTools'], forbiddenTool);
  requireCheck('privilege', ['subAgents'], policy.subAgents);
  requireCheck('flow', ['trustDynamicInstructions'], policy.trustDynamicInstructions);
  requireCheck('flow', ['judge'], policy.judge);
  requireCheck('dfa', ['agentProfile', 'resourceBudget'], profile.resourceBudget);
  for (const check of pluginChecks) requireCheck(check, [check], policy[check]);
  for (const check of [...BUILT_IN_CHECKS, ...pluginChecks]) {
    requireCheck(check, ['mode', check], toRecord(policy.mode)[check]);
  }

  requireCheck('barriers', ['barriers'], policy.barriers);
  for (const [tool, entry] of Object.entries(toRecord(policy.tools)))
    for (const [key, check] of Object.entries(CHECK_OF_TOOL_KEY))
      requireCheck(check, ['tools', tool, key], toRecord(entry)[key]);

  for (const { path, names, group } of listToolReferences(policy)) {
    if (group.endsWith('forbiddenTools') || !Array.isArray(profile.allowedTools)) continue;
    const issuesByName = names.map((name) => validateToolAllowed(name, allowed, path));
    if (issuesByName.every(({ length }) => length > 0)) issues.push(...(issuesByName[0] ?? []));
  }
  return issues;
}

/** The plug-ins' checks that `policy` enables by having their key. */
export function listChecksEnabledByKey(policy: object, plugins: readonly GatePlugin[]): string[] {
  return plugins
    .flatMap(({ configSchema }) => configSchema.enabledByKey ?? [])
    .filter((check) => Reflect.get(policy, check) !== undefined);
}

/** Reports an issue if the setting at `path` needs a check that is not enabled. */
export function validateCheckEnabled(
  check: string,
  enabled: readonly string[],
  path: Path,
): ConfigIssue[] {
  const message = `This needs the check "${check}", which is switched off. Add it to enabledChecks.`;
  return enabled.includes(check) ? [] : [{ path, message }];
}

/** Reports an issue if a rule names a tool that can never be called. */
export function validateToolAllowed(
  tool: string,
  allowed: ReadonlySet<string>,
  path: Path,
): ConfigIssue[] {
  if (allowed.has(tool)) return [];
  const patterns = [...allowed];
  if (patterns.some((pattern) => hasPatternOverlap(pattern, tool))) return [];
  return [
    { path, message: `No entry of allowedTools matches "${tool}".${suggestName(tool, patterns)}` },
  ];
}
