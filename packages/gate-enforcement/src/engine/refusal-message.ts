import type { ToolExecutionBlocked } from '@guarded-agents/gate-core';

const TRANSIENT_RULES = ['timeout', 'store', 'queue-full', 'expired'];

/**
 * Formats what the model receives in place of a result. It says whether a retry can help.
 *
 * @param error - The refusal. Its own message may quote a withheld result, and this text does not.
 */
export function refusalMessage({
  toolName,
  stage,
  result,
  postExecution,
}: ToolExecutionBlocked): string {
  if (postExecution) {
    // The reason is left out, since it may quote the result.
    const message = `GATE withheld the result of "${toolName}". The tool did run, so do not call it again. Tell the user that you cannot see the result.`;
    return [message, result.notes?.editNotice].filter(Boolean).join(' ');
  }
  return `GATE refused the call to "${toolName}", and it did not run. ${result.reason} ${getRetryAdvice(stage, result.rule)}`;
}

function getRetryAdvice(stage: string, rule: string): string {
  if (rule === 'pending') return 'The same call can be made again once it is approved.';
  if (TRANSIENT_RULES.includes(rule)) return 'Trying again later may help.';
  if (rule === 'after') return 'Try again after that.';
  if (rule === 'rules') return 'The same call will be refused again until that changes.';
  if (stage === 'contracts' && rule !== 'error') return 'The same call will be refused again.';
  return 'Do not try again or work around this. Tell the user.';
}
