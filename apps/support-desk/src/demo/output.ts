import { styleText } from 'node:util';
import type { DecisionEvent } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import type { ApprovalRequest } from '@guarded-agents/gate-hitl';
import wrapAnsi from 'wrap-ansi';

type Style = Parameters<typeof styleText>[0];

const LABEL_WIDTH = 10;
const INDENT = ' '.repeat(2 + LABEL_WIDTH);

export function printHeading(text: string): void {
  process.stdout.write(`\n${styleText('bold', text)}\n`);
}

/** A labelled line. The text may be a model's, so it is made printable. */
export function printLine(label: string, text: string, style: Style = 'dim'): void {
  const width = Math.max(20, (process.stdout.columns || 100) - INDENT.length);
  const lines = wrapAnsi(toPrintable(text), width, { hard: true }).replaceAll('\n', `\n${INDENT}`);
  process.stdout.write(`  ${styleText(style, label.padEnd(LABEL_WIDTH))}${lines}\n`);
}

export function printDecision(event: DecisionEvent): void {
  const args = Object.entries(event.toolArgs).map(
    ([name, value]) => `${name}: ${JSON.stringify(value)}`,
  );
  const call = `${event.toolName}(${args.join(', ')})`;
  const verdict = event.notes?.judge;
  if (event.decision === 'allow') {
    printLine('ALLOWED', call, 'green');
    if (event.requestId) printLine('', 'It was approved, and no rule blocks it.');
    else if (verdict) printLine('', 'The flow stage escalated it, and the judge cleared it.');
    else printLine('', 'The policy allows this tool, and no rule has a finding.');
  } else {
    if (event.decision === 'escalate') printLine('ASKS', call, 'yellow');
    else printLine(event.postExecution ? 'WITHHELD' : 'BLOCKED', call, 'red');
    printLine('', `${event.reason} [${event.stage}]`);
  }
  if (verdict) printLine('Judge', `${verdict.reason} (${verdict.model ?? 'no verdict'})`);
}

export function printAnswer({ status, answers }: ApprovalRequest): void {
  const approvers = answers.map(
    ({ approverId, note }) => `by ${approverId}${note ? `: ${note}` : ''}`,
  );
  printLine(
    status.toUpperCase(),
    approvers.join('; ') || 'with no answer',
    status === 'approved' ? 'green' : 'red',
  );
}
