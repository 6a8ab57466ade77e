import type { ConfigIssue } from '../errors/config-error.ts';
import type { Stage } from '../evaluation/stage.ts';
import { isNearMiss } from './nearest-name.ts';
import type { Policy } from './policy.ts';
import { createPatternMatcher, matchesForbidden, matchesPattern } from './tool-pattern.ts';
import { listToolReferences, type ToolReference } from './tool-references.ts';

/**
 * Finds rules that would never apply because they misspell a name. Only the host's declarations
 * count as real names: a name that is first seen at a call may be one that the model invented.
 */
export class NameValidator {
  /** The references that match no declared tool or agent. */
  #unresolved: ToolReference[];
  readonly #namesByGroup = new Map<string, Set<string>>();
  readonly #declaredTools = new Set<string>();
  readonly #declaredAgents = new Set<string>();
  readonly #isAllowed: (toolName: string) => boolean;

  constructor(policy: Policy, contractNames: readonly string[]) {
    const createReferences = (names: readonly string[], ...path: string[]): ToolReference[] =>
      names.map((name) => ({ path: [...path, name], names: [name], group: path.join('.') }));
    this.#unresolved = [
      ...listToolReferences(policy),
      ...createReferences(contractNames, 'options', 'contracts'),
      ...createReferences(Object.keys(policy.subAgents ?? {}), 'subAgents'),
    ];
    for (const { group, names } of this.#unresolved)
      for (const name of names) this.#namesByGroup.getOrInsert(group, new Set()).add(name);
    this.#isAllowed = createPatternMatcher([...policy.agentProfile.allowedTools, 'transfer_to_*']);
    const exactNames = policy.agentProfile.allowedTools.filter((name) => !name.includes('*'));
    this.#resolveNames(exactNames, []);
  }

  /** Records that these tools and sub-agents exist. */
  declareNames(toolNames: readonly string[], agentNames: readonly string[] = []): void {
    for (const name of toolNames) this.#declaredTools.add(name);
    for (const name of agentNames) this.#declaredAgents.add(name);
    this.#resolveNames(toolNames, agentNames);
  }

  /** Declares the names that were declared for an earlier policy. */
  copyDeclarations(source: NameValidator): void {
    this.declareNames([...source.#declaredTools], [...source.#declaredAgents]);
  }

  /** As `findNearMisses`, for all declared names. */
  findDeclaredNearMisses(): ConfigIssue[] {
    return this.findNearMisses([...this.#declaredTools], [...this.#declaredAgents]);
  }

  #resolveNames(toolNames: readonly string[], agentNames: readonly string[]): void {
    const [tools, agents] = [new Set(toolNames), new Set(agentNames)];
    this.#unresolved = this.#unresolved.filter(({ group, names }) => {
      const candidates = group === 'subAgents' ? agents : tools;
      // Most references are exact names, and a scan for each would take quadratic time.
      if (names.some((name) => candidates.has(name))) return false;
      return !candidates.values().some((candidate) => matchesReference(group, names, candidate));
    });
  }

  /** An issue for each unresolved reference that is a near miss of one of these names. */
  findNearMisses(toolNames: readonly string[], agentNames: readonly string[] = []): ConfigIssue[] {
    const callable = toolNames.filter(this.#isAllowed);
    return this.#unresolved.flatMap(({ path, names, group }) => {
      const [kind, candidates] = group === 'subAgents' ? ['agent', agentNames] : ['tool', callable];
      for (const actual of candidates) {
        // A group that has both names distinguishes them on purpose.
        const spellings = [actual, actual.replace(/^[^/]+\//, '*/')];
        const isListed = spellings.some((name) => this.#namesByGroup.get(group)?.has(name));
        if (isListed || matchesReference(group, names, actual)) continue;
        const written = names.find((name) => isNearMiss(name, actual));
        if (written === undefined) continue;
        const message = `"${written}" matches no ${kind}, so its rule does not apply to "${actual}". Correct the name, or list both names if both exist.`;
        return { path, message };
      }
      return [];
    });
  }

  /** The stage that blocks a call whose tool or agent a rule misspells, whatever `enabledChecks` says. */
  createStage(): Stage {
    return {
      name: 'monitor',
      forTool: (toolName) => {
        const hasAgentRules = this.#namesByGroup.has('subAgents');
        if (!hasAgentRules && this.findNearMisses([toolName]).length === 0) return undefined;
        return {
          before: ({ agents }) => ({
            findings: this.findNearMisses([toolName], agents).map(({ path, message }) => ({
              rule: 'near-miss',
              decision: 'block',
              reason: `The policy is not valid at ${path.join('.')}: ${message}`,
            })),
          }),
        };
      },
    };
  }
}

function matchesReference(group: string, names: readonly string[], actual: string): boolean {
  const matches = group.endsWith('forbiddenTools') ? matchesForbidden : matchesPattern;
  return names.some((name) => matches(name, actual));
}
