import type { Stage, StageContext } from '../../evaluation/stage.ts';
import { matchesForbidden, createPatternMatcher } from '../../policy/tool-pattern.ts';
import { toPrintable } from '../../redaction/printable.ts';
import type { ToolProfile } from './tool-profile.ts';

const WARNING =
  'These allowed tools have no entry in the policy, so each counts as a write whose arguments are all targets and whose result is untrusted. Paste these lines, correct each effect (read, fetch, write, send or destroy), and add "targets" and "trust":';

/** Creates a function that warns once about each allowed tool that has no entry in the policy. */
export function createAdvisor({ policy, tools }: StageContext): Stage['advise'] {
  const { allowedTools, forbiddenTools = [] } = policy.agentProfile;
  const isAllowed = createPatternMatcher(allowedTools);
  const reported = new Set<string>();
  const isUndescribed = (name: string): boolean =>
    isAllowed(name) &&
    !forbiddenTools.some((pattern) => matchesForbidden(pattern, name)) &&
    tools.all(name).length === 0;
  return (toolNames) => {
    const names = [...new Set(toolNames).difference(reported)].filter(isUndescribed);
    if (names.length === 0) return undefined;
    for (const name of names) reported.add(name);
    const keys = names.map((name) =>
      /^[\w/.-]+$/.test(name) ? name : toPrintable(JSON.stringify(name)),
    );
    return [WARNING, 'tools:', ...keys.map((key) => `  ${key}: { effect: send }`)].join('\n');
  };
}

/** The line to add, for a finding that follows from a key that the tool's entry omits. */
export function formatDefaultHint(
  toolName: string,
  { effect, targets }: Pick<ToolProfile, 'effect' | 'targets'>,
): string | undefined {
  if (effect && targets) return undefined;
  const lines = [
    ...(effect ? [] : ['"effect: read" (or fetch, write, send, destroy)']),
    ...(targets ? [] : ['"targets: [...]" with the arguments that say whom or what it acts on']),
  ];
  return `This follows from a default: under tools.${toPrintable(toolName)}, add ${lines.join(' and ')}.`;
}
