import { createInterface, type Interface, type ReadLineOptions } from 'node:readline/promises';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { ApprovalRequest, ApproveOptions, JsonObject } from '@guarded-agents/gate-core';
import {
  isPlainObject,
  parseJsonOrUndefined,
  toPrintableJson,
} from '@guarded-agents/gate-core/internal';
import { getGrantOffer } from '../grants.ts';

export interface Terminal {
  readonly input: NodeJS.ReadableStream & { readonly isTTY?: boolean };
  readonly output: NodeJS.WritableStream & { readonly columns?: number };
}

export interface Reply extends ApproveOptions {
  readonly approved: boolean;
  readonly note: string;
}

/** The prompt appears only after the input has been idle for this long. */
const INPUT_IDLE_MS = 750;
const ID_SUFFIX_LENGTH = 4;

/** Inputs whose last prompt was withdrawn. Their approver may still be answering that request. */
const interruptedInputs = new WeakSet<object>();

/**
 * Prompts until the reply is an answer. Input that precedes the prompt is discarded.
 *
 * @param request - After a withdrawn prompt, the reply must include the end of its id.
 * @param withdrawn - Aborted when the request is resolved elsewhere.
 * @returns The reply, or `undefined` if the input ends or `withdrawn` aborts.
 */
export async function askForReply(
  { input, output }: Terminal,
  request: ApprovalRequest,
  withdrawn: AbortSignal,
): Promise<Reply | undefined> {
  const idSuffix = interruptedInputs.has(input) ? request.id.slice(-ID_SUFFIX_LENGTH) : undefined;
  const scopes = getGrantOffer(request)?.scopes ?? [];
  const formatKey = (key: string): string => (idSuffix ? `${key} ${idSuffix}` : key);
  const hints = [
    scopes.length > 0 && `"${formatKey('r')} ${scopes.join('|')}" approves and remembers.\n`,
    request.editable && `"${formatKey('e')}" edits the arguments.\n`,
  ];
  const question = idSuffix
    ? `This is a different request. Approve? "y ${idSuffix}" or "n ${idSuffix}", then an optional note: `
    : 'Approve? y or n, then an optional note: ';

  const readReply = async (prompt: Interface, signal: AbortSignal): Promise<Reply | undefined> => {
    let [word, rest] = splitFirstWord(await prompt.question(question, { signal }));
    if (idSuffix !== undefined) {
      const [suffix, afterSuffix] = splitFirstWord(rest);
      if (suffix !== idSuffix.toLowerCase()) return undefined;
      rest = afterSuffix;
    }
    if (/^(?:y|yes|n|no)$/.test(word)) return { approved: word.startsWith('y'), note: rest };
    if (/^(?:r|remember)$/.test(word)) {
      [word, rest] = splitFirstWord(rest);
      const remember = scopes.find((scope) => scope === word);
      return remember && { approved: true, note: rest, remember };
    }
    if (!request.editable || !/^(?:e|edit)$/.test(word)) return undefined;
    const editing = prompt.question('Approve with these arguments: ', { signal });
    if (prompt.terminal) prompt.write(toPrintableJson(JSON.stringify(request.toolArgs)));
    const toolArgs = parseObject(await editing);
    if (!toolArgs) output.write('The arguments must be a JSON object.\n');
    return toolArgs && { approved: true, note: rest, toolArgs };
  };

  try {
    // Raw mode also delivers an unfinished line, which the terminal driver would otherwise keep.
    await withPrompt({ input, terminal: true }, withdrawn, (_prompt, signal) =>
      waitForIdleInput(input, signal),
    );
    output.write(hints.filter(Boolean).join(''));
    return await withPrompt({ input, output }, withdrawn, async (prompt, signal) => {
      for (;;) {
        const reply = await readReply(prompt, signal);
        if (!reply) continue;
        interruptedInputs.delete(input);
        return reply;
      }
    });
  } catch (error) {
    if (withdrawn.aborted) interruptedInputs.add(input);
    else if (!(error instanceof Error && error.name === 'AbortError')) throw error;
    return undefined;
  }
}

function splitFirstWord(text: string): [lowerCaseWord: string, rest: string] {
  const [, word = '', rest = ''] = /^([^\s,:]*)[\s,:]*(.*)$/s.exec(text.trim()) ?? [];
  return [word.toLowerCase(), rest];
}

function parseObject(text: string): JsonObject | undefined {
  const value = parseJsonOrUndefined(text);
  return isPlainObject(value) ? (value as JsonObject) : undefined;
}

async function waitForIdleInput(input: Terminal['input'], signal: AbortSignal): Promise<void> {
  let hasReceivedData: boolean;
  const recordData = (): void => void (hasReceivedData = true);
  input.on('data', recordData);
  try {
    do {
      hasReceivedData = false;
      await sleep(INPUT_IDLE_MS, undefined, { signal });
      // After a stall of the event loop, timers fire before pending input is read.
      await setImmediate();
    } while (hasReceivedData);
  } finally {
    input.off('data', recordData);
  }
}

/** Reads the input only while `callback` runs. A line that is unfinished by then is discarded. */
async function withPrompt<T>(
  options: ReadLineOptions,
  withdrawn: AbortSignal,
  callback: (prompt: Interface, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  withdrawn.throwIfAborted();
  const prompt = createInterface({ ...options, historySize: 0 });
  const closed = new AbortController();
  prompt.on('close', () => closed.abort());
  // In raw mode Ctrl-C is only a key, and it should still stop the program.
  prompt.on('SIGINT', () => {
    prompt.close();
    process.kill(process.pid, 'SIGINT');
  });
  try {
    return await callback(prompt, AbortSignal.any([withdrawn, closed.signal]));
  } finally {
    prompt.close();
  }
}
