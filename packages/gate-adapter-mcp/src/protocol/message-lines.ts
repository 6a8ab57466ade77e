import type { Readable } from 'node:stream';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { parseJson } from './json-numbers.ts';
import { isMessage } from './messages.ts';

/** The longest message, in either direction. */
export const MAX_MESSAGE_SIZE = 64 * 1024 * 1024;

export interface LineListener {
  onMessage(message: JSONRPCMessage): void;
  /** `value` is the line as JSON, if it is that. */
  onInvalidMessage(error: Error, value: unknown): void;
  /** A line is too long, and the input has been closed. */
  onOverflow(what: string): void;
}

/** Reads MCP's stdio framing. The SDK's reader ignores invalid lines silently, and rounds numbers. */
export function readMessages(input: Readable, listener: LineListener): void {
  let partial = '';
  input.setEncoding('utf8').on('data', (text: string) => {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      const line = (partial + text.slice(start, end)).trim();
      partial = '';
      start = end + 1;
      if (line !== '') readLine(line, listener);
    }
    partial += text.slice(start);
    if (partial.length <= MAX_MESSAGE_SIZE) return;
    partial = '';
    input.destroy();
    listener.onOverflow(`sent a message of more than ${MAX_MESSAGE_SIZE} characters`);
  });
}

function readLine(line: string, listener: LineListener): void {
  let value: unknown;
  try {
    value = parseJson(line);
  } catch {
    // It is reported below.
  }
  if (isMessage(value)) listener.onMessage(value);
  else
    listener.onInvalidMessage(
      new Error(`printed something that is not MCP: ${line.slice(0, 200)}`),
      value,
    );
}
