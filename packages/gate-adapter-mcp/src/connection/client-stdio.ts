import {
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { readMessages } from '../protocol/message-lines.ts';
import { restoreNumbers } from '../protocol/json-numbers.ts';

/** The client that started this process. */
export class ClientStdio implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;

  async start(): Promise<void> {
    const end = (): void => this.onclose?.();
    process.stdin.on('end', end).on('error', end);
    process.stdout.on('error', end);
    readMessages(process.stdin, {
      onMessage: (message) => this.onmessage?.(message),
      onInvalidMessage: (error) => this.onerror?.(error),
      onOverflow: (what) => {
        this.onerror?.(new Error(what));
        end();
      },
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    process.stdout.write(serializeMessage(restoreNumbers(message)));
  }

  async close(): Promise<void> {
    process.stdin.destroy();
  }
}
