import type { RequestDraft } from '@guarded-agents/gate-core';

/** The command that approves a request from any directory: one for each approver that the policy names. */
export function formatApproveCommand(
  { id, tenantId, approvers }: RequestDraft,
  store: string,
): string {
  const words = ['gate', 'approvals', 'approve', id, '--store', store];
  if (tenantId !== 'default') words.push('--tenant', tenantId);
  const named = [...new Set(approvers.flatMap(({ ids = [] }) => ids))];
  const commands = named.length > 0 ? named.map((name) => [...words, '--as', name]) : [words];
  return commands.map((command) => command.map(quoteShellWord).join(' ')).join(', or: ');
}

export function quoteShellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
