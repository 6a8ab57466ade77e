import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import type { HookOutput } from '@guarded-agents/gate-adapter-hooks';
import {
  readMessage,
  readSocketId,
  writeMessage,
  type DaemonRequest,
  type EventRequest,
} from '../daemon-protocol.ts';

const POLL_INTERVAL_MS = 1000;

export type EventHandler = (request: EventRequest) => Promise<HookOutput>;

export interface EventServerOptions {
  readonly idleTimeoutMs: number;
  /** Called for the first event, which then receives any error that loading causes. */
  loadHandler(): Promise<EventHandler>;
  /** Called for each connection. If it returns true, the server leaves the event to its successor. */
  isStale(): boolean;
}

/** Answers hook events on a Unix socket, until it is idle, stale or failed, or its socket is removed. */
export class EventServer {
  /** Resolves when the server accepts no connection and has no open event. */
  readonly closed: Promise<void>;
  readonly #closing = Promise.withResolvers<void>();
  readonly #server = createServer((socket) => void this.#serveConnection(socket));
  readonly #openSockets = new Set<Socket>();
  readonly #options: EventServerOptions;
  readonly #socketPath: string;
  #handler: Promise<EventHandler> | undefined;
  #socketId: string | undefined;
  #idleSince = performance.now();

  constructor(socketName: string, options: EventServerOptions) {
    this.closed = this.#closing.promise;
    this.#options = options;
    this.#socketPath = resolve(socketName);
    this.#server.on('error', (error) => this.failRequests(error));
    const temporaryName = join(dirname(socketName), randomBytes(8).toString('hex'));
    this.#server.listen(temporaryName, () => this.#publishSocket(temporaryName));
    const timer = setInterval(() => this.#stopIfUnused(), POLL_INTERVAL_MS);
    void this.closed.then(() => clearInterval(timer));
  }

  /** Frees the socket's name for a successor. Open events are still answered. */
  stopAccepting(): void {
    if (this.#ownsSocket()) rmSync(this.#socketPath, { force: true });
    this.#socketId = undefined;
    this.#server.close();
    if (this.#openSockets.size === 0) this.#closing.resolve();
  }

  /** Answers every open event with `error`, and stops accepting. */
  failRequests(error: unknown): void {
    this.stopAccepting();
    for (const socket of this.#openSockets) sendError(socket, error);
  }

  /**
   * Links the listening socket to its name. Bound to that name, it would refuse connections until
   * `listen()`, for which a client removes it, and `close()` would remove a successor's socket.
   */
  #publishSocket(temporaryName: string): void {
    try {
      linkSync(temporaryName, this.#socketPath);
      this.#socketId = readSocketId(temporaryName);
    } catch {
      // The name exists if another hook's daemon started first.
      this.stopAccepting();
    }
    rmSync(temporaryName, { force: true });
  }

  async #serveConnection(socket: Socket): Promise<void> {
    socket.on('error', () => undefined);
    if (this.#options.isStale()) {
      this.stopAccepting();
      return void socket.destroy();
    }
    const challenge = randomUUID();
    const challengePath = join(dirname(this.#socketPath), challenge);
    this.#openSockets.add(socket);
    socket.once('close', () => {
      rmSync(challengePath, { force: true });
      this.#releaseSocket(socket);
    });
    writeMessage(socket, challenge);
    const request = (await readMessage(socket).catch(() => undefined)) as DaemonRequest | undefined;
    if (request === undefined || !existsSync(challengePath)) return void socket.destroy();
    rmSync(challengePath);
    if (request !== 'stop') return this.#answerEvent(socket, request);
    this.stopAccepting();
    this.#releaseSocket(socket);
  }

  async #answerEvent(socket: Socket, request: EventRequest): Promise<void> {
    try {
      const handleEvent = await (this.#handler ??= this.#options.loadHandler());
      // A hook that has disconnected has denied the event.
      if (socket.writable) writeMessage(socket, { output: await handleEvent(request) });
    } catch (error) {
      this.stopAccepting();
      sendError(socket, error);
    }
  }

  #releaseSocket(socket: Socket): void {
    this.#openSockets.delete(socket);
    this.#idleSince = performance.now();
    if (!this.#server.listening) this.stopAccepting();
  }

  #stopIfUnused(): void {
    const isIdle =
      this.#openSockets.size === 0 &&
      performance.now() - this.#idleSince > this.#options.idleTimeoutMs;
    if (isIdle || !this.#ownsSocket()) this.stopAccepting();
  }

  #ownsSocket(): boolean {
    return this.#socketId !== undefined && this.#socketId === readSocketId(this.#socketPath);
  }
}

function sendError(socket: Socket, error: unknown): void {
  writeMessage(socket, { error: error instanceof Error ? error.message : String(error) });
  socket.end();
}
