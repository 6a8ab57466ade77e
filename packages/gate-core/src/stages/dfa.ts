import { recall, remember, type Memory } from '../evaluation/memory.ts';
import type { ActionCheck, Stage, StageContext } from '../evaluation/stage.ts';
import type { Finding } from '../evaluation/validation-result.ts';
import { createBlockVerdict, PASS } from '../evaluation/verdict.ts';
import type { Effect } from '../policy/tool-description.ts';
import { createPatternMatcher, matchesPattern } from '../policy/tool-pattern.ts';
import { fromUnits, toUnits } from '../values/decimal.ts';
import { computeFingerprint } from '../values/fingerprint.ts';

interface Spending {
  /** In exact units, as text. */
  cost: string;
  /** How often each call was made since a different write. */
  repeats: Record<string, number>;
}
type Spent = { cost: string } | { call: string; writes: boolean };

const spending: Memory<Spending, Spent> = {
  stage: 'dfa',
  scope: 'run',
  version: 1,
  create: () => ({ cost: '0', repeats: {} }),
  apply(memory, fact) {
    if ('cost' in fact) {
      memory.cost = String(BigInt(memory.cost) + BigInt(fact.cost));
      return;
    }
    const count = (memory.repeats[fact.call] ?? 0) + 1;
    if (fact.writes) memory.repeats = {};
    memory.repeats[fact.call] = count;
  },
};

const succeeded: Memory<Set<string>, string> = {
  stage: 'dfa',
  scope: 'conversation',
  version: 1,
  create: () => new Set(),
  apply: (tools, toolName) => void tools.add(toolName),
};

export const RUN_FINISHED: Finding = {
  stage: 'dfa',
  rule: 'phase',
  decision: 'block',
  reason: 'The run that this call belongs to has finished.',
};

/** Is the call legal now? */
export function createDfaStage({ policy, tools }: StageContext): Stage {
  const budget = policy.agentProfile.resourceBudget ?? {};
  const { maxSteps = Infinity, maxCostUsd, maxLoopsPerPhase } = budget;
  const prerequisites = Object.values(policy.tools).flatMap((entry) => entry.after ?? []);
  const isPrerequisite = createPatternMatcher(prerequisites);

  const checkProgress: ActionCheck = (_action, { phase, stepCount }) => {
    if (phase === 'ANSWERING') return { findings: [RUN_FINISHED] };
    if (stepCount < maxSteps) return PASS;
    return createBlockVerdict('maxSteps', `The run has used its ${maxSteps} steps (maxSteps).`);
  };
  const recordSuccess: Stage['observe'] = (event, state) => {
    if (event.type !== 'succeeded') return undefined;
    const { toolName } = event.action;
    const isNew = !recall(succeeded, state).has(toolName);
    return isNew && isPrerequisite(toolName) ? [remember(succeeded, toolName)] : undefined;
  };

  return {
    name: 'dfa',
    memories: prerequisites.length > 0 ? [spending, succeeded] : [spending],
    forTool(toolName) {
      const earlierTools = tools.all(toolName).flatMap((entry) => entry.after ?? []);
      const checks = [checkProgress, ...earlierTools.map(createOrderCheck)];
      const cost = tools.value(toolName, 'costUsd');
      if (maxCostUsd !== undefined && cost) checks.push(createCostCheck(cost, maxCostUsd));
      if (maxLoopsPerPhase !== undefined)
        checks.push(createLoopCheck(maxLoopsPerPhase, tools.value(toolName, 'effect')));
      return checks.map((before) => ({ before }));
    },
    observe: prerequisites.length > 0 ? recordSuccess : undefined,
  };
}

function createOrderCheck(earlier: string): ActionCheck {
  return ({ toolName }, state) => {
    for (const name of recall(succeeded, state)) if (matchesPattern(earlier, name)) return PASS;
    const reason = `"${earlier}" must succeed in this conversation before "${toolName}" is called.`;
    return createBlockVerdict('after', reason);
  };
}

function createCostCheck(costUsd: number, maxCostUsd: number): ActionCheck {
  const [cost, budget] = [toUnits(costUsd), toUnits(maxCostUsd)];
  const claims = [remember(spending, { cost: String(cost) })];
  return (_action, state) => {
    const total = BigInt(recall(spending, state).cost) + cost;
    if (total <= budget) return { findings: [], claims };
    const reason = `This call would bring the run's cost to ${fromUnits(total)} USD, over maxCostUsd (${maxCostUsd}).`;
    return { ...createBlockVerdict('maxCostUsd', reason), claims };
  };
}

function createLoopCheck(limit: number, effect: Effect | undefined): ActionCheck {
  const reason = `This same call was already made ${limit} times with no other write between (maxLoopsPerPhase).`;
  return ({ toolName, toolArgs, kind }, state) => {
    const call = computeFingerprint([toolName, toolArgs]);
    // Agents that hand the conversation back and forth change nothing, so that is a loop too.
    const writes =
      effect === undefined ? kind !== 'handoff' : effect !== 'read' && effect !== 'fetch';
    const repeats = recall(spending, state).repeats[call] ?? 0;
    const { findings } = repeats < limit ? PASS : createBlockVerdict('maxLoopsPerPhase', reason);
    return { findings, claims: [remember(spending, { call, writes })] };
  };
}
