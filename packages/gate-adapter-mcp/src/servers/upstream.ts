import type { MaybePromise } from '@guarded-agents/gate-core';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { ProtocolError, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/server';
import { isSupportedVersion } from '../protocol/handshake.ts';
import type { Incoming } from '../protocol/incoming.ts';
import {
  toFields,
  isMethodNotFound,
  getErrorMessage,
  NO_FIELDS,
  type Fields,
} from '../protocol/messages.ts';
import { NoResponseError, Peer, type RequestOptions } from '../protocol/peer.ts';
import { hasEnvelope, removeEnvelope } from '../protocol/stateless-revision.ts';
import type { Settings } from '../proxy-options.ts';
import { redactCredentials } from './credentials.ts';
import { createTransport, type Server } from './server-spec.ts';
import { StatelessSession } from './stateless-session.ts';

/** Each list that a server may have: the capability that offers it, and its key in a page. */
export const LISTS = {
  'tools/list': { capability: 'tools', key: 'tools' },
  'prompts/list': { capability: 'prompts', key: 'prompts' },
  'resources/list': { capability: 'resources', key: 'resources' },
  'resources/templates/list': { capability: 'resources', key: 'resourceTemplates' },
  'tasks/list': { capability: 'tasks', key: 'tasks' },
} as const;
export type ListMethod = keyof typeof LISTS;

const MAX_PAGES = 1000;
const MAX_LOGGED_ERRORS = 5;
const MAX_QUOTED = 400;

/** A server cannot answer. The message names it and says why. */
export class ServerFailure extends Error {}

export interface UpstreamListener {
  /** `during` is the client's latest request that this server is working on. */
  request(incoming: Incoming, during: Incoming | undefined): Promise<Fields>;
  notification(method: string, params: Fields | undefined, during: Incoming | undefined): void;
  /** It was running, and has gone without being told to. */
  onExit(): void;
}

/** One connection's link to one server. */
export class Upstream {
  readonly server: Server;
  /** Its answer to `initialize`. */
  initializeResult: Fields = NO_FIELDS;
  readonly #settings: Settings;
  readonly #listener: UpstreamListener;
  readonly #activeRequests = new Set<Incoming>();
  #connection: { readonly transport: Transport; readonly peer: Peer } | undefined;
  #initializeParams: Fields = NO_FIELDS;
  /** Present if the server speaks the stateless revision. */
  #statelessSession: StatelessSession | undefined;
  #renewing: Promise<void> | undefined;
  #state: 'starting' | 'running' | 'stopped' = 'starting';
  #failure: ServerFailure | undefined;
  #errorCount = 0;
  #firstError = '';

  constructor(server: Server, settings: Settings, listener: UpstreamListener) {
    this.server = server;
    this.#settings = settings;
    this.#listener = listener;
  }

  /** Why it is out of service, if it is. */
  get failure(): ServerFailure | undefined {
    return this.#failure;
  }

  hasCapability(capability: string): boolean {
    return !this.#failure && Boolean(toFields(this.initializeResult.capabilities)[capability]);
  }

  /** Starts the server and negotiates a revision. If that fails, it is stopped, and has a `failure`. */
  async start(initializeParams: Fields): Promise<void> {
    this.#initializeParams = initializeParams;
    try {
      const transport = await createTransport(this.server.spec);
      if (this.#state === 'stopped') return;
      const peer = this.#createPeer(transport);
      this.#connection = { transport, peer };
      await transport.start();
      await this.#negotiateRevision(peer);
      if (this.#state === 'starting') this.#state = 'running';
    } catch (error) {
      const what = error instanceof NoResponseError ? '' : 'could not start: ';
      const before = this.#firstError && ` Before that: ${this.#firstError}`;
      this.#failure = new ServerFailure(
        this.#formatMessage(what + getErrorMessage(error)) + before,
      );
      void this.close();
    }
  }

  /**
   * Passes a client's request on, with its progress and its cancellation. `beforeResending` can
   * keep it from a new session, where the server may not be as it was.
   */
  async forwardRequest(
    origin: Incoming,
    params = origin.sentParams,
    signal = origin.signal,
    beforeResending?: () => MaybePromise<void>,
  ): Promise<Fields> {
    const { method } = origin;
    const { startSeconds, callSeconds } = this.#settings;
    const seconds = method in LISTS || method === 'logging/setLevel' ? startSeconds : callSeconds;
    // This one waits for as long as its task takes.
    const idleTimeoutMs = method === 'tasks/result' ? undefined : seconds * 1000;
    this.#activeRequests.add(origin);
    origin.isForwarded = true;
    try {
      return await this.#sendRequest(
        method,
        params,
        { origin, signal, idleTimeoutMs },
        beforeResending,
      );
    } finally {
      this.#activeRequests.delete(origin);
    }
  }

  /** Every page of a list, which is empty if the server has no such list. */
  async listAll(method: ListMethod, signal?: AbortSignal): Promise<Fields[]> {
    const items: Fields[] = [];
    const options = { signal, idleTimeoutMs: this.#settings.startSeconds * 1000 };
    let cursor: unknown;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#sendRequest(
        method,
        cursor === undefined ? undefined : { cursor },
        options,
      ).catch((error: unknown): Fields => {
        if (isMethodNotFound(error)) return { [LISTS[method].key]: [] };
        throw error;
      });
      for (const item of this.getPageItems(method, page)) items.push(item);
      // A cursor is opaque, so an empty string is a valid one.
      cursor = page.nextCursor ?? undefined;
      if (cursor === undefined) return items;
    }
    throw new ServerFailure(this.#formatMessage(`has more than ${MAX_PAGES} pages of ${method}`));
  }

  getPageItems(method: ListMethod, page: Fields): Fields[] {
    const items = page[LISTS[method].key];
    const id = method === 'tasks/list' ? 'taskId' : 'name';
    if (Array.isArray(items) && items.every((item) => typeof toFields(item)[id] === 'string'))
      return items as Fields[];
    throw new ServerFailure(
      this.#formatMessage(`answered ${method} with something that is no such list`),
    );
  }

  async sendNotification(method: string, params?: Fields): Promise<void> {
    // The stateless revision has no client notification but cancellation, which `Peer` sends.
    if (!this.#connection || this.#statelessSession) return;
    const sending = this.#connection.peer.sendNotification(method, removeEnvelope(params));
    await withTimeout(sending, this.#settings.startSeconds * 1000, () => undefined);
  }

  /** Resolves once its processes are gone. */
  async close(): Promise<void> {
    this.#state = 'stopped';
    this.#failure ??= new ServerFailure(this.#formatMessage('was stopped'));
    this.#connection?.peer.end('was stopped');
    await this.#connection?.transport
      .close()
      .catch((error: unknown) =>
        this.#settings.log(this.#formatMessage(`did not close: ${getErrorMessage(error)}`)),
      );
  }

  /**
   * Tries the client's kind of revision first over HTTP. A process is always sent `initialize` first,
   * since some exit or hang at any other first request.
   */
  async #negotiateRevision(peer: Peer): Promise<void> {
    const initialize = (): Promise<void> => this.#performHandshake();
    const discover = (): Promise<void> => this.#discoverServer(peer);
    const isStatelessFirst = 'url' in this.server.spec && hasEnvelope(this.#initializeParams);
    const [first, second] = isStatelessFirst ? [discover, initialize] : [initialize, discover];
    try {
      await first();
    } catch (error) {
      const isRejected =
        error instanceof ProtocolError || [400, 404, 405].includes(Number(getHttpStatus(error)));
      if (!isStatelessFirst && !isRejected) throw error;
      const isVersionError =
        error instanceof ProtocolError &&
        error.code === Number(ProtocolErrorCode.UnsupportedProtocolVersion);
      await second().catch((secondError: unknown) => {
        throw isStatelessFirst || isVersionError ? secondError : error;
      });
    }
  }

  async #discoverServer(peer: Peer): Promise<void> {
    this.#statelessSession = new StatelessSession(
      peer,
      this.#initializeParams,
      this.#settings.startSeconds * 1000,
      (method) => this.#listener.notification(method, undefined, undefined),
    );
    this.initializeResult = await this.#statelessSession.discoverServer();
  }

  async #performHandshake(): Promise<void> {
    this.#statelessSession = undefined;
    const idleTimeoutMs = this.#settings.startSeconds * 1000;
    const answer = await this.#connection?.peer.request(
      'initialize',
      removeEnvelope(this.#initializeParams),
      {
        idleTimeoutMs,
      },
    );
    const version = answer?.protocolVersion;
    if (!answer || !isSupportedVersion(version))
      throw new NoResponseError(`speaks MCP ${JSON.stringify(version)}, which GATE does not`);
    this.#connection?.transport.setProtocolVersion?.(version);
    this.initializeResult = answer;
  }

  async #sendRequest(
    method: string,
    params: Fields | undefined,
    options: RequestOptions,
    beforeResending?: () => MaybePromise<void>,
  ): Promise<Fields> {
    if (this.#failure || !this.#connection)
      throw this.#failure ?? new TypeError('It was not started.');
    const { peer, transport } = this.#connection;
    const { sessionId } = transport;
    try {
      if (this.#statelessSession)
        return await this.#statelessSession.sendRequest(method, params, options);
      try {
        return await peer.request(method, removeEnvelope(params), options);
      } catch (error) {
        // The server has forgotten the session, so it did not act on the request.
        if (sessionId === undefined || getHttpStatus(error) !== 404) throw error;
        await (transport.sessionId === sessionId ? this.#renewSession() : this.#renewing);
        await beforeResending?.();
        return await peer.request(method, removeEnvelope(params), options);
      }
    } catch (error) {
      if (!(error instanceof NoResponseError)) throw error;
      throw new ServerFailure(this.#formatMessage(error.message));
    }
  }

  #renewSession(): Promise<void> {
    return (this.#renewing ??= this.#performHandshake()
      .then(() => this.sendNotification('notifications/initialized'))
      .then(() =>
        this.#listener.notification('notifications/tools/list_changed', undefined, undefined),
      )
      .finally(() => (this.#renewing = undefined)));
  }

  #createPeer(transport: Transport): Peer {
    const during = (): Incoming | undefined => [...this.#activeRequests].at(-1);
    const peer: Peer = new Peer(transport, {
      request: (incoming) => this.#listener.request(incoming, during()),
      notification: (method, params) =>
        method === 'notifications/subscriptions/acknowledged'
          ? this.#statelessSession?.handleAcknowledgement()
          : this.#listener.notification(method, params, during()),
      onError: (error) => {
        // A rejected revision is expected, and `start` reports any other HTTP error.
        if (this.#state === 'starting' && 'url' in this.server.spec) return;
        if (this.#state === 'stopped' || ++this.#errorCount > MAX_LOGGED_ERRORS) return;
        const detail = this.#sanitizeText(error.message);
        if ('command' in this.server.spec) this.#firstError ||= `it ${detail}`;
        this.#settings.log(`${this.server.label}: ${detail}`);
      },
      closed: () => {
        if (this.#state !== 'running') return;
        this.#failure = new ServerFailure(this.#formatMessage(peer.closeReason ?? ''));
        this.#settings.log(this.#failure.message);
        this.#listener.onExit();
      },
    });
    return peer;
  }

  #formatMessage(what: string): string {
    return `${this.server.label} ${this.#sanitizeText(what).replace(/\.$/, '')}.`;
  }

  #sanitizeText(text: string): string {
    return redactCredentials(text, this.server.spec).slice(0, MAX_QUOTED);
  }
}

const getHttpStatus = (error: unknown): unknown =>
  error instanceof NoResponseError && (error.cause as { status?: number } | undefined)?.status;
