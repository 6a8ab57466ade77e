import type { Overview, Suggestion } from '@guarded-agents/console';
import type { Finding, RecordLog } from '@guarded-agents/gate-core';
import { computeFingerprint, toPrintable } from '@guarded-agents/gate-core/internal';
import type { LogIndex } from '../search/log-index.ts';
import { readRecords } from '../search/search-records.ts';
import { mergeSeries, type TimeRange } from '../search/series.ts';

const MAX_ANSWERS = 200;
/** In different runs, so that one injected text cannot produce a suggestion. */
const MIN_APPROVED_RUNS = 3;

/**
 * Finds the targets that approvers keep approving and never reject. The only suggestion is `known`
 * with the exact value: a `trust` line would cover whatever an outsider later writes in that field.
 */
export async function listSuggestions(
  log: RecordLog,
  index: LogIndex,
  tenantId: string,
  range: TimeRange,
): Promise<Pick<Overview, 'suggestions' | 'suggestionsCapped'>> {
  const listAnswers = (outcome: string, period: TimeRange): number[] =>
    mergeSeries(
      index.selectSeries(tenantId, { rule: 'flow/target', effect: 'answered', outcome }),
      {
        ...period,
        newestFirst: true,
        limit: MAX_ANSWERS + 1,
      },
    ).map(({ seq }) => seq);
  const [approvals, rejections] = [
    new Set(listAnswers('approved', range)),
    // A rejection outside `range` still excludes its target.
    listAnswers('rejected', {}),
  ];
  const allAnswers = [...approvals, ...rejections].sort((first, second) => second - first);
  const answerSeqs = allAnswers.slice(0, MAX_ANSWERS);
  const escalationSeqs = answerSeqs.map((seq) => index.getEscalation(seq)?.seq ?? 0);
  const [answers, escalations] = await Promise.all([
    readRecords(log, tenantId, answerSeqs),
    readRecords(log, tenantId, escalationSeqs),
  ]);

  const votes = answers.flatMap((answer, position) => {
    const { findings = [], runId, damaged } = escalations[position] ?? {};
    // An edit may have removed the very target that the finding names.
    const isApproved = approvals.has(answer.seq) && !index.getEscalation(answer.seq)?.isEdited;
    // The run's own user may be an outsider.
    if (isApproved && answer.approverId === answer.userId) return [];
    const values = new Set(damaged ? [] : findings.flatMap(getExactTarget));
    return [...values].map((value) => ({ value, runId, isApproved, seq: answer.seq }));
  });
  const suggestions = [...Map.groupBy(votes, ({ value }) => value)]
    .filter(([, group]) => group.every(({ isApproved }) => isApproved))
    .filter(([, group]) => new Set(group.map(({ runId }) => runId)).size >= MIN_APPROVED_RUNS)
    .map(([value, group]): Suggestion => ({
      value,
      approvalCount: group.length,
      policyLine: `known: [${JSON.stringify(value)}]`,
      latestRecord: Math.max(...group.map(({ seq }) => seq)),
    }))
    .sort((first, second) => second.approvalCount - first.approvalCount);
  return { suggestions, suggestionsCapped: allAnswers.length > MAX_ANSWERS };
}

/** Excludes a value that was redacted, truncated or escaped, or that `known` would read as a pattern. */
function getExactTarget({ stage, rule, subject, evidence }: Finding): string[] {
  const value = evidence?.value;
  if (stage !== 'flow' || rule !== 'target' || !value) return [];
  const isExact = subject === computeFingerprint(value) && toPrintable(value) === value;
  return isExact && !value.includes('*') ? [value] : [];
}
