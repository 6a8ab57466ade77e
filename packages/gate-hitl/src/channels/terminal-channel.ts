import { userInfo } from 'node:os';
import type { ApprovalRequest } from '@guarded-agents/gate-core';
import { toPrintable } from '@guarded-agents/gate-core/internal';
import { ApprovalError } from '../approval-error.ts';
import { describeStatus, withAnswer } from '../approver-rules.ts';
import type { TenantQueue } from '../tenant-queue.ts';
import type { Channel } from './channel.ts';
import { askForReply, type Terminal } from './terminal-question.ts';
import { requestText } from './terminal-text.ts';

export interface TerminalOptions {
  /** Who answers at this terminal. By default, the name of the system's user. */
  readonly approverId?: string;
  /** Standard input by default. Unless it is a terminal, requests are shown and nothing is asked. */
  readonly input?: Terminal['input'];
  /** Standard error by default, so that a program's piped output stays its own. */
  readonly output?: Terminal['output'];
}

/** The last queued prompt of each input, which several queues may share. */
const promptQueues = new WeakMap<object, Promise<unknown>>();

/**
 * Creates a channel that prompts for one request at a time.
 *
 * @param options The approver id and the streams to use.
 */
export function terminalChannel({
  approverId = userInfo().username,
  input = process.stdin,
  output = process.stderr,
}: TerminalOptions = {}): Channel {
  const open = new Map<string, AbortController>();
  const printLine = (text: string): void => void output.write(`${toPrintable(text)}\n`);

  async function promptForAnswer(
    request: ApprovalRequest,
    queue: TenantQueue,
    resolved: AbortSignal,
  ): Promise<void> {
    if (resolved.aborted) return;
    output.write(`\n${requestText(request, output.columns)}\n`);
    if (!input.isTTY || !input.readable)
      return printLine(
        'No terminal is attached, so the request waits for an answer from elsewhere.',
      );
    // Throws before prompting if no rule lists this approver.
    withAnswer(request, { approverId, approved: false, at: Date.now() });

    const reply = await askForReply({ input, output }, request, resolved);
    if (!reply)
      return printLine(
        resolved.aborted
          ? `Meanwhile the request was ${String(resolved.reason)}.`
          : 'The request still waits.',
      );
    // Printed when the request resolves, before the program's own output continues.
    const printResolution = (): void => printLine(`The request was ${String(resolved.reason)}.`);
    resolved.addEventListener('abort', printResolution);
    const { approved, note, ...options } = reply;
    const { id, editCount = 0 } = request;
    let status: ApprovalRequest['status'];
    try {
      ({ status } = await (approved
        ? queue.approve(id, approverId, note, { ...options, editCount })
        : queue.reject(id, approverId, note)));
    } catch (error) {
      if (!(error instanceof ApprovalError) || error.code !== 'edited' || !error.request)
        throw error;
      resolved.removeEventListener('abort', printResolution);
      printLine(error.message);
      return promptForAnswer(error.request, queue, resolved);
    }
    if (status === 'pending')
      printLine(`${approverId} approved. The request waits for its other approvers.`);
  }

  return {
    name: 'terminal',
    async onRequest(request, queue) {
      const resolved = new AbortController();
      open.set(request.id, resolved);
      const turn = Promise.allSettled([promptQueues.get(input)]).then(() =>
        promptForAnswer(request, queue, resolved.signal),
      );
      promptQueues.set(input, turn);
      try {
        await turn;
      } catch (error) {
        if (!(error instanceof ApprovalError)) throw error;
        printLine(error.message);
      } finally {
        open.delete(request.id);
      }
    },
    onResolved: (request) => open.get(request.id)?.abort(describeStatus(request)),
  };
}
