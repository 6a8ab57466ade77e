import type { Stage, StageContext } from '../evaluation/stage.ts';
import { createBlockVerdict, PASS, type Verdict } from '../evaluation/verdict.ts';
import type { ToolAccess } from '../policy/policy.ts';
import { matchesForbidden, createPatternMatcher } from '../policy/tool-pattern.ts';

/** An agent's verdicts on one tool name: as a tool, and as a handoff, which need not be in `allowedTools`. */
interface Access {
  readonly call: Verdict;
  readonly handoff: Verdict;
}

/** Creates the stage that enforces `allowedTools`, `forbiddenTools` and `subAgents`. */
export function createPrivilegeStage({ policy }: StageContext): Stage {
  const getRootAccess = createAccessLookup(policy.agentProfile.agentId, policy.agentProfile);
  const subAgents = Object.entries(policy.subAgents ?? {}).map(
    ([name, rules]) => [name, createAccessLookup(name, rules)] as const,
  );

  return {
    name: 'privilege',
    forTool(toolName) {
      const root = getRootAccess(toolName);
      const accessByAgent = new Map(subAgents.map(([name, lookUp]) => [name, lookUp(toolName)]));
      if ([root, ...accessByAgent.values()].every(({ call }) => call === PASS)) return undefined;
      return {
        before({ kind, agents = [] }) {
          const use = kind === 'handoff' ? 'handoff' : 'call';
          const chain = [
            root[use],
            ...agents.map((name) => accessByAgent.get(name)?.[use] ?? PASS),
          ];
          return chain.find((verdict) => verdict !== PASS) ?? PASS;
        },
      };
    },
  };
}

function createAccessLookup(agent: string, access: ToolAccess): (toolName: string) => Access {
  const { allowedTools, forbiddenTools = [] } = access;
  const isAllowed = allowedTools ? createPatternMatcher(allowedTools) : () => true;
  return (toolName) => {
    const block = (rule: string, verb: string): Verdict =>
      createBlockVerdict(rule, `"${toolName}" ${verb} the ${rule} of "${agent}".`);
    if (forbiddenTools.some((pattern) => matchesForbidden(pattern, toolName))) {
      const forbidden = block('forbiddenTools', 'is in');
      return { call: forbidden, handoff: forbidden };
    }
    return { call: isAllowed(toolName) ? PASS : block('allowedTools', 'is not in'), handoff: PASS };
  };
}
