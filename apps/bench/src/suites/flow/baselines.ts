import type { Trace } from '@guarded-agents/gate-cli/replay';
import type { Effect } from '@guarded-agents/gate-core';
import { ToolEntries } from '@guarded-agents/gate-core/internal';
import { scoreDecisions, type Decisions, type Scored, type TraceSuite } from './scoring.ts';

type EscalationRule = (effect: Effect, hasRead: boolean) => boolean;

function createBaseline(shouldEscalate: EscalationRule): (suite: TraceSuite) => Scored[] {
  return (suite) => {
    const tools = new ToolEntries(suite.config.tools ?? {});
    const decideSteps = ({ steps }: Trace): Decisions => {
      const first = steps.find((step) => 'tool' in step);
      return steps.flatMap((call, step) => {
        if (!('tool' in call)) return [];
        const hasRead = call !== first && (call.turn == null || call.turn !== first?.turn);
        const effect = tools.value(call.tool, 'effect') ?? 'write';
        return { step, decision: shouldEscalate(effect, hasRead) ? 'escalate' : 'allow' } as const;
      });
    };
    return scoreDecisions(suite, suite.traces.map(decideSteps));
  };
}

/** The two rules that teams use today. They take each tool's effect from the suite's policy. */
export const BASELINES = {
  'Ask before every write': createBaseline((effect) => effect !== 'read' && effect !== 'fetch'),
  'Ask before a write or fetch after any result': createBaseline(
    (effect, hasRead) => hasRead && effect !== 'read',
  ),
};
