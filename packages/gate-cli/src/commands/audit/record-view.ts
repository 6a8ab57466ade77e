import type { StoredRecord } from '@guarded-agents/gate-core';
import { getErasedKeyId, isPlainObject, toPrintable } from '@guarded-agents/gate-core/internal';
import { truncateText, formatTime } from '../../program/format.ts';

export type RecordView = { readonly seq: number } & Readonly<Record<string, unknown>>;

/** A record's fields. They were not verified, so any may be absent or of another type. */
export function toRecordView(stored: StoredRecord): RecordView {
  const { seq, text } = stored;
  const erasure = getErasedKeyId(stored) === undefined ? {} : { erased: true };
  try {
    const record: unknown = JSON.parse(text);
    if (isPlainObject(record)) return Object.assign({ seq }, record, { seq }, erasure);
  } catch {
    // Shown as it is, below.
  }
  return { seq, type: 'unreadable', reason: text };
}

const toText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

export function formatRecordLine(record: RecordView): string {
  const { seq, at, type, decision, enforced, outcome, status, approverId } = record;
  const answer =
    approverId === undefined || type === 'grant'
      ? status
      : record.approved
        ? 'approved'
        : 'rejected';
  const what = toText(decision ?? outcome ?? answer ?? type);
  return [
    String(seq).padStart(6),
    formatTime(Number(at)),
    (decision === enforced ? what : `would ${what}`).padEnd(9),
    [record.tenantId, record.agentId, record.userId].filter(Boolean).map(toText).join('/'),
    truncateText(toText(record.toolName), 80),
    record.erased === true ? '(erased)' : truncateText(toText(record.toolArgs), 120),
    approverId === undefined ? '' : `by ${toText(approverId)}`,
    record.operatorId === undefined ? '' : `by ${toText(record.operatorId)}`,
    truncateText(toText(record.reason ?? record.note), 200),
  ]
    .filter(Boolean)
    .join('  ');
}

export const CSV_COLUMNS = [
  'seq at type tenantId agentId userId runId id toolName toolArgs decision enforced stage rule',
  'reason outcome durationMs requestId approverId approved status note policyHash',
].flatMap((names) => names.split(' '));

export function toCsvCells(record: RecordView): string[] {
  return CSV_COLUMNS.map((column) => {
    const cell = toPrintable(
      column === 'at' ? formatTime(Number(record.at)) : toText(record[column]),
    );
    // Where the list separator is a semicolon, a spreadsheet starts a cell after each of those too.
    return cell.replace(/(?<=^|;)(?=[\s"]{0,64}[=+\-@＝＋－＠]|[\s"]{65})/g, "'");
  });
}
