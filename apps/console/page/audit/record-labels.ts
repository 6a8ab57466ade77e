import type { RecordView } from '../../src/api.ts';
import type { Label } from '../shell/notices.tsx';
import { getLabel, getRuleTitle } from '../text/format.ts';

export function getRecordLabel(record: RecordView): Label {
  const { type, decision, enforced, postExecution, approverId, approved, damaged } = record;
  if (damaged) return getLabel('damaged');
  if (type === 'outcome') return getLabel(record.outcome);
  if (type === 'answer')
    return getLabel(approverId ? (approved ? 'approved' : 'rejected') : record.status);
  if (type !== 'decision') return getLabel(record.status ?? type);
  if (decision !== enforced) return getLabel(`would ${decision}`);
  return getLabel(postExecution && decision === 'block' ? 'withheld' : decision);
}

/** Why it was so decided, or who answered, in a few words. */
export function describeRecord(record: RecordView): string {
  const { decision, requestId, notes, approverId, operatorId } = record;
  if (record.damaged) return 'This record was changed or removed after it was written';
  if (record.fromGrant) return 'A remembered approval covered it';
  const [author, comment] = operatorId ? [operatorId, record.reason] : [approverId, record.note];
  if (author) return comment ? `${author}: “${comment}”` : `By ${author}`;
  if (decision === 'allow') {
    if (requestId) return record.isEdited ? 'An approver edited it' : 'An approver approved it';
    if (notes?.grantIds) return 'A remembered approval covered it';
    return notes?.judge?.cleared ? 'The judge cleared it' : '';
  }
  return record.stage ? getRuleTitle(record) : '';
}

/** The ids of the rules that objected, those in shadow mode included. */
export function listRuleIds({ findings = [], shadowRules = [] }: RecordView): string[] {
  return [...new Set([...findings, ...shadowRules].map(({ stage, rule }) => `${stage}/${rule}`))];
}
