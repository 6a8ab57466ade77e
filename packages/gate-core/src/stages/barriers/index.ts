import { recall, remember } from '../../evaluation/memory.ts';
import type { Stage, StageContext } from '../../evaluation/stage.ts';
import type { Finding } from '../../evaluation/validation-result.ts';
import { PASS } from '../../evaluation/verdict.ts';
import type { AgentState } from '../../run/agent-state.ts';
import { createCombinationCheck } from './combination.ts';
import { runCounters } from './counter-check.ts';
import { createLimitCheck } from './limit.ts';

const REFUSALS = 'refusals';

/** Would a running total, a rate or a forbidden combination cross its limit after this call? */
export function createBarriersStage({ policy }: StageContext): Stage {
  const barriers = Object.entries(policy.barriers ?? {});
  const breakers = barriers.filter(([, { refusals }]) => refusals !== undefined);
  const shared = barriers.find(([, { per = 'run' }]) => per !== 'run');

  const findOpenBreaker = (state: Readonly<AgentState>): Finding | undefined => {
    if (breakers.length === 0) return undefined;
    const count = Number(recall(runCounters, state)[REFUSALS]?.total ?? 0);
    const [name, breaker] = breakers.find(([, { refusals = Infinity }]) => count >= refusals) ?? [];
    if (name === undefined) return undefined;
    const reason = `The barrier "${name}" stopped the run after ${breaker?.refusals} refusals.`;
    return { stage: 'barriers', rule: name, decision: 'block', reason };
  };

  return {
    name: 'barriers',
    memories: [runCounters],
    needsStoreFor: shared && ['barriers', shared[0], 'per'],
    stopsRun: findOpenBreaker,
    forTool(toolName) {
      const checks = barriers.flatMap(
        ([name, barrier]) =>
          createLimitCheck(name, barrier, toolName) ??
          createCombinationCheck(name, barrier, toolName) ??
          [],
      );
      if (breakers.length > 0) {
        checks.unshift((_action, state) => {
          const finding = findOpenBreaker(state);
          return finding ? { findings: [finding] } : PASS;
        });
      }
      return checks.map((before) => ({ before }));
    },
    observe: (event) =>
      event.type === 'refused' && event.result.decision === 'block' && breakers.length > 0
        ? [remember(runCounters, { key: REFUSALS, amount: '1', at: Date.now() })]
        : undefined,
  };
}
