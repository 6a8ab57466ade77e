import type { RecordView, RuleEffect, SearchQuery } from '@guarded-agents/console';
import type { Finding } from '@guarded-agents/gate-core';

type RuleFinding = Pick<Finding, 'stage' | 'rule' | 'decision'>;
export type RuleLabel = readonly [rule: string, effect: RuleEffect];

const FIELDS = ['type', 'agent', 'tool', 'decision', 'enforced', 'approver', 'outcome'] as const;
const MAX_TOOL_NAME_LENGTH = 128;

/** The `approver` of a record whose approver is the run's user, whose id must stay erasable. */
export const SELF_APPROVER = '';

/** What a record is counted and searched by. It has no user id and no argument. */
export interface Labels extends Readonly<Partial<Record<(typeof FIELDS)[number], string>>> {
  /** Absent if the record is unreadable. */
  readonly tenantId?: string;
  readonly rules: readonly RuleLabel[];
  /** The record is an answer that edited the arguments. */
  readonly isEdit?: true;
  /** For an approval or a rejection, the index in `WAIT_BOUNDS_MS` of the time that it took. */
  readonly waitBucket?: number;
}

export type LabelFilter = Omit<SearchQuery, 'user' | 'run' | 'record'>;

export const UNREADABLE_LABELS: Labels = { type: 'unreadable', rules: [] };

export function matchesLabels(labels: Labels, filter: LabelFilter): boolean {
  const { rule, effect } = filter;
  return (
    FIELDS.every((field) => filter[field] === undefined || filter[field] === labels[field]) &&
    ((rule ?? effect) === undefined ||
      labels.rules.some(
        (label) => label[0] === (rule ?? label[0]) && label[1] === (effect ?? label[1]),
      ))
  );
}

/** Returns the labels that follow from `record` alone. */
export function getRecordLabels(record: RecordView): Labels {
  const { at, tenantId, type, agentId, toolName, decision, enforced, approverId } = record;
  if (at === undefined || tenantId === undefined) return UNREADABLE_LABELS;
  if (type === 'damaged') return { ...UNREADABLE_LABELS, tenantId };
  const isSelfApproved = approverId !== undefined && approverId === record.userId;
  return {
    tenantId,
    type,
    agent: agentId,
    tool: toolName && toolName.length <= MAX_TOOL_NAME_LENGTH ? toolName : undefined,
    decision,
    enforced,
    approver: isSelfApproved ? SELF_APPROVER : (approverId ?? record.operatorId),
    outcome: record.fromGrant ? 'approvedByGrant' : (record.outcome ?? record.status),
    rules: type === 'decision' ? deduplicateRules(listDecisionRules(record)) : [],
    isEdit: (type === 'answer' && record.toolArgs !== undefined) || undefined,
  };
}

const getRuleId = ({ stage, rule }: RuleFinding): string => `${stage}/${rule}`;

const toShadowLabel = (finding: RuleFinding): RuleLabel => [
  getRuleId(finding),
  finding.decision === 'block' ? 'wouldBlock' : 'wouldAsk',
];

const deduplicateRules = (rules: readonly RuleLabel[]): RuleLabel[] => [
  ...new Map(rules.map((label) => [label.join(), label])).values(),
];

/** An erased record has no findings, and keeps its deciding rule. */
function listFindings({
  findings = [],
  stage,
  rule,
  decision,
}: RecordView): readonly RuleFinding[] {
  if (findings.length > 0 || stage === undefined || rule === undefined) return findings;
  return [{ stage, rule, decision: decision === 'block' ? 'block' : 'escalate' }];
}

function listDecisionRules(record: RecordView): RuleLabel[] {
  const { enforced, postExecution, notes, shadowRules = [] } = record;
  const findings = listFindings(record);
  if (enforced === 'allow') {
    // The record of a withheld result repeats the notes of its admission.
    const cleared = postExecution ? [] : (notes?.judge?.cleared ?? []);
    return [
      ...findings.map(toShadowLabel),
      ...cleared.map(({ rule }): RuleLabel => [`flow/${rule}`, 'cleared']),
    ];
  }
  const rules = findings.map((finding): RuleLabel => {
    const blockEffect = finding.decision === 'block' ? 'blocked' : 'overridden';
    return [getRuleId(finding), enforced === 'escalate' ? 'asked' : blockEffect];
  });
  return [...rules, ...shadowRules.map(toShadowLabel)];
}
