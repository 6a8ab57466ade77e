// One exchange per connection, in which each message is a line:
//
// 1. The daemon sends a random file name. A connection that closes before that can be retried.
// 2. The client creates that file beside the socket, and sends a `DaemonRequest`. A sandbox that
//    makes the directory read-only may still allow connections, and must not be able to send events.
// 3. The daemon sends a `DaemonResponse`.
import { statSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { HookClientName, HookOutput } from '@guarded-agents/gate-adapter-hooks';

export interface EventRequest {
  readonly clientName: HookClientName;
  readonly event: unknown;
  readonly queueOnly: boolean;
}

/** `stop` has no response. Its connection closes when the daemon has exited. */
export type DaemonRequest = EventRequest | 'stop';

export type DaemonResponse = { readonly output: HookOutput } | { readonly error: string };

/** Identifies the socket at `path`, if any. The inode alone would not, since it can be reused. */
export function readSocketId(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeNs}`;
}

export function writeMessage(
  socket: Socket,
  message: EventRequest | DaemonResponse | string,
): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Resolves to the next message, or to `undefined` if the connection closes first. */
export async function readMessage(socket: Socket): Promise<unknown> {
  const chunks: Buffer[] = [];
  const { promise, resolve } = Promise.withResolvers<boolean>();
  const addChunk = (chunk: Buffer): void => {
    chunks.push(chunk);
    if (chunk.includes('\n')) resolve(true);
  };
  socket.on('data', addChunk).once('close', () => resolve(false));
  const isComplete = !socket.destroyed && (await promise);
  socket.off('data', addChunk);
  return isComplete
    ? JSON.parse(Buffer.concat(chunks).toString().split('\n', 1).join())
    : undefined;
}
