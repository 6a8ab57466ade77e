import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import {
  ProtocolErrorCode,
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { spawn } from 'cross-spawn';
import { restoreNumbers } from '../protocol/json-numbers.ts';
import { readMessages } from '../protocol/message-lines.ts';
import { toFields } from '../protocol/messages.ts';
import { HAS_GROUPS, createProcessTree } from './process-tree.ts';
import type { CommandServer } from './server-spec.ts';

/**
 * A server on standard input and output. The SDK's own transport says nothing of how a process
 * ended, and leaves that process's children running.
 */
export class ServerProcess implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: (reason?: string) => void;
  readonly #server: CommandServer;
  #child: ChildProcess | undefined;
  #stop: (() => void) | undefined;
  #closed: Promise<void> | undefined;

  constructor(server: CommandServer) {
    this.#server = server;
  }

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.#server;
    const child = (this.#child = spawn(command, args, {
      env,
      cwd,
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: HAS_GROUPS,
      windowsHide: true,
    }));
    if (child.pid !== undefined) this.#watchProcess(child, child.pid);
    await once(child, 'spawn');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin?.write(serializeMessage(restoreNumbers(message)));
  }

  async close(): Promise<void> {
    this.#stop?.();
    await this.#closed;
  }

  #watchProcess(child: ChildProcess, pid: number): void {
    const tree = createProcessTree(pid);
    this.#stop = () => {
      child.stdin?.destroy();
      // A process that has left the group may hold the pipe open for ever.
      void tree.end().then(() => child.stdout?.destroy());
    };
    // A broken pipe is followed by the exit, which says more.
    child.stdin?.on('error', () => undefined);
    readMessages(child.stdout as Readable, {
      onMessage: (message) => this.onmessage?.(message),
      onInvalidMessage: (error, value) => this.#handleInvalidMessage(error, value),
      onOverflow: (what) => {
        this.onclose?.(`${what}, and was stopped`);
        this.#stop?.();
      },
    });
    child.stdout?.on('end', this.#stop);
    child.on('exit', this.#stop);
    child.on('error', (error) => this.onerror?.(error));
    this.#closed = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        tree.killRemaining();
        this.onclose?.(signal ? `was ended by ${signal}` : `exited with status ${status}`);
        resolve();
      });
    });
  }

  #handleInvalidMessage(error: Error, value: unknown): void {
    this.onerror?.(error);
    const { jsonrpc, id, method } = toFields(value);
    if (jsonrpc === undefined || typeof id !== 'number' || method !== undefined) return;
    const message = 'The server gave an answer that is not valid JSON-RPC.';
    this.onmessage?.({
      jsonrpc: '2.0',
      id,
      error: { code: ProtocolErrorCode.InternalError, message },
    });
  }
}
