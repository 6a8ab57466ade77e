import type { JsonObject } from '../values/json.ts';
import type { Activity, HourActivity, RuleActivity } from './record-log.ts';
import type { Changes } from './store.ts';

const HOUR_MS = 3_600_000;

export const INDEXED_FIELDS = [
  'tenantId',
  'type',
  'toolName',
  'decision',
  'userId',
  'runId',
] as const;

/** The indexed fields of a record. */
export type RecordIndexFields = { readonly [Field in (typeof INDEXED_FIELDS)[number]]?: string } & {
  readonly tenantId: string;
  readonly at: number;
};

export function getIndexFields(record: JsonObject): RecordIndexFields {
  const { type, at, tenantId } = record;
  if (typeof type !== 'string' || typeof tenantId !== 'string' || !Number.isSafeInteger(at))
    throw new TypeError(
      `A record needs a string "type", a string "tenantId" and an integer "at"; received ${typeof type}, ${typeof tenantId} and ${JSON.stringify(at)}.`,
    );
  return {
    type,
    tenantId,
    at: at as number,
    toolName: toOptionalString(record.toolName),
    decision: toOptionalString(record.decision),
    userId: toOptionalString(record.userId),
    runId: toOptionalString(record.runId),
  };
}

const toOptionalString = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

export const truncateToHour = (at: number): number => Math.floor(at / HOUR_MS) * HOUR_MS;

/** An increment of one hourly count. */
export interface ActivityIncrement {
  readonly tenantId: string;
  readonly hour: number;
  readonly series: keyof Activity;
  /** JSON text of the fields that the count is grouped by. */
  readonly labels: string;
}

export function listActivityIncrements({ records = [], requests }: Changes): ActivityIncrement[] {
  const increments: ActivityIncrement[] = [];
  for (const record of records) {
    const { type, decision, enforced, stage, rule, toolName, status, requestId } = record;
    const addIncrement = (series: keyof Activity, labels: object): void =>
      void increments.push({
        tenantId: record.tenantId as string,
        hour: truncateToHour(record.at as number),
        series,
        labels: JSON.stringify(labels),
      });
    if (type === 'decision') {
      addIncrement('hours', { decision, enforced });
      if (decision !== 'allow')
        addIncrement('rules', { stage, rule, toolName, decision, enforced });
    } else if (type === 'answer' && status !== 'pending') {
      const findings = requests?.find(({ id }) => id === requestId)?.findings;
      const escalation = findings?.find((finding) => finding.decision === 'escalate');
      addIncrement('rules', { stage: escalation?.stage, rule: escalation?.rule, toolName, status });
    }
  }
  return increments;
}

interface LabelCount {
  readonly labels: string;
  readonly count: number;
}

/** `rules` are already summed over the hours. */
export function buildActivity(
  hours: readonly (LabelCount & { readonly hour: number })[],
  rules: readonly LabelCount[],
): Activity {
  const compareLabels = (first: LabelCount, second: LabelCount): number =>
    first.labels < second.labels ? -1 : 1;
  return {
    hours: hours
      .toSorted((first, second) => first.hour - second.hour || compareLabels(first, second))
      .map(({ labels, hour, count }) => ({ ...JSON.parse(labels), hour, count }) as HourActivity),
    rules: rules
      .toSorted((first, second) => second.count - first.count || compareLabels(first, second))
      .map(({ labels, count }) => ({ ...JSON.parse(labels), count }) as RuleActivity),
  };
}
