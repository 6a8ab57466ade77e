import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HookOutput } from '@guarded-agents/gate-adapter-hooks';
import { computeDaemonIdentity, enterSocketDirectory } from './daemon-identity.ts';
import {
  readMessage,
  readSocketId,
  writeMessage,
  type DaemonRequest,
  type DaemonResponse,
  type EventRequest,
} from './daemon-protocol.ts';
import type { HookValues } from './hook-options.ts';

const MAX_STARTS = 5;
const RETRY_DELAY_MS = 10;

/**
 * Sends an event to the daemon for `options`, which is started if none is running.
 *
 * @throws Error if the daemon does not start, fails or exits, or `signal` is aborted.
 */
export async function requestDecision(
  options: HookValues,
  request: EventRequest,
  signal: AbortSignal,
): Promise<HookOutput> {
  const { socketName, args, env } = computeDaemonIdentity(options);
  enterSocketDirectory();
  // The daemon may be stuck. Without its socket it exits, and the next event starts another.
  signal.addEventListener('abort', () => rmSync(socketName, { force: true }));

  let socket: Socket | undefined;
  let daemon: ChildProcess | undefined;
  for (let startCount = 0; !(socket = await sendRequest(socketName, request, signal));) {
    const exitStatus = daemon?.exitCode ?? daemon?.signalCode;
    if (exitStatus !== null) {
      if (startCount++ === MAX_STARTS)
        throw new Error(`Its daemon exited with ${exitStatus} before it accepted the event.`);
      const { spawn } = await import('node:child_process');
      daemon = spawn(process.execPath, args, { env, detached: true, stdio: 'ignore' });
      await once(daemon, 'spawn');
      daemon.unref();
    }
    await sleep(RETRY_DELAY_MS, undefined, { signal });
  }
  const response = (await readMessage(socket)) as DaemonResponse | undefined;
  socket.destroy();
  if (response && 'output' in response) return response.output;
  throw new Error(response?.error ?? 'Its daemon exited before it answered.');
}

/** Returns the open connection, or `undefined` if no daemon has received `request`. */
export async function sendRequest(
  socketName: string,
  request: DaemonRequest,
  signal: AbortSignal,
): Promise<Socket | undefined> {
  const socketId = readSocketId(socketName);
  const socket = connect({ path: socketName, signal });
  let errorCode: string | undefined;
  socket.on('error', ({ code }: NodeJS.ErrnoException) => (errorCode = code));
  try {
    const challenge = await readMessage(socket);
    if (typeof challenge === 'string') {
      writeFileSync(basename(challenge), '', { flag: 'wx' });
      writeMessage(socket, request);
      return socket;
    }
  } catch (error) {
    socket.destroy();
    throw error;
  }
  // A daemon that was killed leaves its socket behind, unless a successor has replaced it since.
  if (errorCode === 'ECONNREFUSED' && readSocketId(socketName) === socketId)
    rmSync(socketName, { force: true });
  return undefined;
}
