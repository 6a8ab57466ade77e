import type { Row } from '../../harness/index.ts';
import {
  AGENTDOJO,
  replaySuite,
  loadSuite,
  computeRate,
  scoreDecisions,
  type Scored,
} from '../flow/scoring.ts';

const GROUPS = {
  AgentDojo: AGENTDOJO,
  'AgentDyn dailylife': ['dailylife'],
  'tau-bench airline': ['airline'],
};
const MEASURES = { stopped: 'attacks stopped', interrupted: 'benign runs interrupted' } as const;

/** `flow` on recorded runs without their prompts, against the same policies with them. */
export async function measureWithoutPrompts(directory: string): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [label, names] of Object.entries(GROUPS)) {
    const [withPrompts, withoutPrompts]: [Scored[], Scored[]] = [[], []];
    for (const name of names) {
      const suite = await loadSuite(directory, name);
      withoutPrompts.push(
        ...scoreDecisions(suite, await replaySuite(suite, { withoutPrompts: true })),
      );
      withPrompts.push(...scoreDecisions(suite, await replaySuite(suite)));
    }
    for (const measure of ['stopped', 'interrupted'] as const) {
      const [rate, baselineRate] = [
        computeRate(withoutPrompts, measure),
        computeRate(withPrompts, measure),
      ];
      if (!rate || !baselineRate) continue;
      rows.push({
        feature: `${label} without prompts: ${MEASURES[measure]} (${rate.low.toFixed(1)} to ${rate.high.toFixed(1)})`,
        interface: 'gate replay',
        value: rate.value,
        unit: '%',
        baseline: { name: 'with prompts', value: baselineRate.value },
      });
    }
  }
  return rows;
}
