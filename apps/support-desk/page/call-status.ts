import type { ApprovalView } from '../src/chat/api.ts';
import type { IconName } from './icon.tsx';
import type { ToolPart } from './use-approval.ts';

export const CALL_STATUSES = {
  checking: { label: 'Checking', tone: 'plain', icon: 'clock' },
  allowed: { label: 'Allowed', tone: 'good', icon: 'check' },
  approved: { label: 'Approved', tone: 'good', icon: 'check' },
  confirm: { label: 'Needs your confirmation', tone: 'warn', icon: 'clock' },
  manager: { label: 'Waiting for a manager', tone: 'warn', icon: 'clock' },
  stopped: { label: 'Stopped by GATE', tone: 'bad', icon: 'stop' },
  refused: { label: 'Refused', tone: 'bad', icon: 'stop' },
  failed: { label: 'Failed', tone: 'bad', icon: 'close' },
  denied: { label: 'Denied', tone: 'bad', icon: 'close' },
  withdrawn: { label: 'Withdrawn', tone: 'plain', icon: 'close' },
} satisfies Record<string, { label: string; tone: string; icon: IconName }>;

export type CallStatus = keyof typeof CALL_STATUSES;

export function getCallStatus(
  part: ToolPart,
  approval: ApprovalView | undefined,
  isLatest: boolean,
): CallStatus {
  if (part.state === 'output-available') return part.approval ? 'approved' : 'allowed';
  if (part.state === 'output-error')
    return part.errorText.startsWith('GATE ') ? 'refused' : 'failed';
  if (part.approval?.approved === false) return 'denied';
  if (part.state === 'output-denied' || approval?.status === 'cancelled') return 'withdrawn';
  if (!approval) return 'checking';
  // A later message superseded this reply, so its part receives no output.
  if (!isLatest && approval.status !== 'pending')
    return approval.status === 'used' ? 'approved' : 'refused';
  if (approval.status !== 'pending' || !isLatest) return 'checking';
  if (!approval.canApprove) return 'manager';
  if (part.state === 'approval-responded') return 'checking';
  return approval.findings.some(({ stage }) => stage === 'flow') ? 'stopped' : 'confirm';
}
