import { closeSync, openSync } from 'node:fs';
import type { HookClientName, HookOutput } from '@guarded-agents/gate-adapter-hooks';
import { defineCommand, type Command } from '../../program/command.ts';
import { requestDecision } from './daemon-client.ts';
import {
  assertSupportedPlatform,
  hookOptions,
  parseTimeout,
  resolvePaths,
} from './hook-options.ts';

const MAX_EVENT_BYTES = 64_000_000;

/** Creates the command that answers one event. It runs for every event, so it imports no library. */
export function createHookCommand(clientName: HookClientName): { command: Command } {
  const command = defineCommand({
    details: ['It reads one event on standard input. "gate hook install" configures the client.'],
    options: hookOptions,
    async run({ options, output, signal: stopSignal }) {
      assertSupportedPlatform();
      const timeoutSeconds = parseTimeout(options.timeout);
      // The client's timeout counts from the start of the process, so this one does too.
      const remainingMs = Math.max(1, timeoutSeconds * 1000 - performance.now());
      const deadline = new AbortController();
      using _timer = setTimeout(() => deadline.abort(), remainingMs);
      const signal = AbortSignal.any([stopSignal, deadline.signal]);
      let event: unknown;
      let answer: HookOutput;
      try {
        event = await readEvent(signal);
        const queueOnly = options.queue || (clientName === 'gemini' && isGeminiUnattended());
        const request = { clientName, event, queueOnly };
        answer = await requestDecision(resolvePaths(options), request, signal);
      } catch (error) {
        let cause = error;
        if (signal.aborted) cause = `It did not finish within ${timeoutSeconds} seconds.`;
        if (stopSignal.aborted) cause = 'It was stopped by a signal.';
        const { createFailureOutput } = await import('@guarded-agents/gate-adapter-hooks');
        answer = createFailureOutput(clientName, event, cause);
      }
      if (Object.keys(answer).length > 0) await output.printJsonLines([answer]);
      return 0;
    },
  });
  return { command };
}

async function readEvent(signal: AbortSignal): Promise<unknown> {
  signal.addEventListener('abort', () => process.stdin.destroy());
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    byteCount += chunk.length;
    if (byteCount > MAX_EVENT_BYTES)
      throw new RangeError(`The event exceeds ${MAX_EVENT_BYTES} bytes.`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    // The parser's message quotes the input, which may be a result.
    throw new SyntaxError(`Standard input must be JSON; received ${byteCount} other bytes.`);
  }
}

/** Whether Gemini CLI started this process with no terminal. It would await an answer forever. */
function isGeminiUnattended(): boolean {
  if (!process.env.GEMINI_SESSION_ID) return false;
  try {
    closeSync(openSync('/dev/tty', 'r'));
    return process.env.CI === 'true';
  } catch {
    return true;
  }
}
