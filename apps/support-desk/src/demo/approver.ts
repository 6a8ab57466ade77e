import { terminalChannel, type Channel } from '@guarded-agents/gate-hitl';
import { printLine } from './output.ts';

export const APPROVER = 'finance-lead';

const scriptedApprover: Channel = {
  name: 'scripted approver',
  onRequest({ id, findings }, queue) {
    const answer = findings.some(({ stage }) => stage === 'flow') ? 'reject' : 'approve';
    return queue[answer](id, APPROVER, 'A scripted answer, since no terminal is attached.');
  },
};

/** Prompts at the terminal, or answers from a script if no terminal is attached. */
export function createApproverChannel(): Channel {
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
  printLine(
    'Approver',
    isInteractive
      ? `You, as ${APPROVER}`
      : `No terminal is attached, so a scripted approver answers as ${APPROVER}`,
  );
  return isInteractive
    ? terminalChannel({ approverId: APPROVER, output: process.stdout })
    : scriptedApprover;
}
