import {
  ProtocolError,
  type JSONRPCMessage,
  type RequestId,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/server';
import { Incoming, type ReceiveInfo } from './incoming.ts';
import {
  createIdConflictError,
  toFields,
  getErrorMessage,
  toJsonRpcError,
  type Fields,
} from './messages.ts';
import { hasEnvelope } from './stateless-revision.ts';

export interface PeerHandlers {
  /** What it throws is sent as an error. */
  request(incoming: Incoming): Promise<Fields>;
  notification(method: string, params: Fields | undefined): void;
  /** Something was wrong with one message, and the connection goes on. */
  onError(error: Error): void;
  closed(): void;
}

export interface RequestOptions {
  /** Cancels the request. */
  readonly signal?: AbortSignal;
  /** The request that this one passes on, which gets its progress. */
  readonly origin?: Incoming;
  /** The peer's own request that this one is about. HTTP sends it on that one's stream. */
  readonly during?: Incoming;
  /** The maximum time without a response or a progress notification. */
  readonly idleTimeoutMs?: number;
  /** Additional headers, if the transport is HTTP. */
  readonly headers?: Record<string, string>;
  /** The request's key, if it is embedded in an `input_required` result. By default, its id. */
  readonly inputKey?: string;
  /** Set if its server issued no `requestState`, so that a client may answer before it is asked. */
  readonly acceptsEarlyResponse?: boolean;
}

export type SendOptions = TransportSendOptions &
  Pick<RequestOptions, 'inputKey' | 'acceptsEarlyResponse'>;

interface Outgoing {
  /** Refreshed by each sign of activity. Absent if the request has no idle timeout. */
  readonly idleTimer: NodeJS.Timeout | undefined;
  readonly resolve: (result: Fields) => void;
  readonly reject: (error: unknown) => void;
}

/** A request got no answer: the peer is gone, is silent, or cannot be reached. */
export class NoResponseError extends Error {}

/**
 * JSON-RPC with one client or server. The SDK's `Client` and `Server` would parse each result and
 * apply their own defaults and timeouts, and a proxy must change nothing.
 */
export class Peer {
  readonly #transport: Transport;
  readonly #handlers: PeerHandlers;
  readonly #incoming = new Map<unknown, Incoming>();
  readonly #outgoing = new Map<unknown, Outgoing>();
  readonly #progress = new Map<unknown, Incoming>();
  #lastId = 0;
  #closeReason: string | undefined;

  constructor(transport: Transport, handlers: PeerHandlers) {
    this.#transport = transport;
    this.#handlers = handlers;
    transport.onmessage = (message, extra) => this.#receiveMessage(message, extra);
    // The SDK's report on a malformed message is a page of JSON.
    transport.onerror = (error) =>
      handlers.onError(
        error.name === 'ZodError' ? new Error('sent something that is not MCP') : error,
      );
    transport.onclose = (why?: string) => this.end(why ?? 'closed the connection');
  }

  /** Why the connection closed, as in "exited with status 1". Absent while it is connected. */
  get closeReason(): string | undefined {
    return this.#closeReason;
  }

  request(method: string, params?: Fields, options: RequestOptions = {}): Promise<Fields> {
    const { signal, origin, during, headers, inputKey, idleTimeoutMs = Infinity } = options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#closeReason) throw new NoResponseError(this.#closeReason);
      const id = ++this.#lastId;
      // Over HTTP, the stateless revision cancels a request by closing its stream.
      const stream =
        hasEnvelope(params) && this.#transport.hasPerRequestStream
          ? new AbortController()
          : undefined;
      const cancelRequest = (error: unknown): void => {
        outgoing.reject(error);
        stream?.abort();
        if (stream || method === 'initialize') return;
        const reason = getErrorMessage(error);
        void this.sendNotification('notifications/cancelled', { requestId: id, reason }, during);
      };
      const onAbort = (): void => cancelRequest(signal?.reason);
      const onIdleTimeout = (): void => {
        // A peer that has asked something is waiting, and not hung.
        if (this.#incoming.size > 0) outgoing.idleTimer?.refresh();
        else
          cancelRequest(
            new NoResponseError(`did not answer ${method} in ${idleTimeoutMs / 1000} s`),
          );
      };
      const removeRequest = (): void => {
        this.#outgoing.delete(id);
        clearTimeout(outgoing.idleTimer);
        signal?.removeEventListener('abort', onAbort);
      };
      const outgoing: Outgoing = {
        idleTimer:
          idleTimeoutMs === Infinity ? undefined : setTimeout(onIdleTimeout, idleTimeoutMs).unref(),
        resolve: (result) => {
          removeRequest();
          // A task reports progress after its request is answered.
          if (result.task === undefined) this.#progress.delete(id);
          resolve(result);
        },
        reject: (error) => {
          removeRequest();
          this.#progress.delete(id);
          reject(error as Error);
        },
      };
      this.#outgoing.set(id, outgoing);
      signal?.addEventListener('abort', onAbort);

      // Two servers may choose the same token, so each hop has its own.
      if (origin?.hasProgressToken) {
        this.#progress.set(id, origin);
        params = { ...params, _meta: { ...toFields(params?._meta), progressToken: id } };
      }
      const onRequestStreamEnd = (): void =>
        this.#outgoing
          .get(id)
          ?.reject(new NoResponseError(`closed the stream before it answered ${method}`));
      this.#transport
        .send({ jsonrpc: '2.0', id, method, params }, {
          relatedRequestId: getOpenRequestId(during),
          onRequestStreamEnd,
          headers,
          requestSignal: stream?.signal,
          inputKey,
          acceptsEarlyResponse: options.acceptsEarlyResponse,
        } as SendOptions)
        .catch((cause: unknown) =>
          outgoing.reject(
            new NoResponseError(`did not take ${method}: ${formatErrorWithCause(cause)}`, {
              cause,
            }),
          ),
        );
    });
  }

  /** It never rejects, since nobody waits for the outcome of a notification. */
  async sendNotification(
    method: string,
    params?: Fields,
    relatedRequest?: Incoming,
  ): Promise<void> {
    if (this.#closeReason) return;
    await this.#transport
      .send(
        { jsonrpc: '2.0', method, params },
        { relatedRequestId: getOpenRequestId(relatedRequest) },
      )
      .catch(() => undefined);
  }

  /** Fails all that is open, in both directions. */
  end(reason: string): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    for (const incoming of this.#incoming.values())
      incoming.cancelRequest('The connection has ended.');
    this.#incoming.clear();
    for (const outgoing of this.#outgoing.values()) outgoing.reject(new NoResponseError(reason));
    this.#handlers.closed();
  }

  #receiveMessage(message: JSONRPCMessage, extra?: ReceiveInfo): void {
    if (this.#closeReason) return;
    if (!('method' in message)) {
      const outgoing = this.#outgoing.get(message.id);
      if ('result' in message) return outgoing?.resolve(message.result);
      const { code, message: text, data } = message.error;
      return outgoing?.reject(new ProtocolError(code, text, data));
    }
    if ('id' in message)
      return void this.#handleRequest(
        new Incoming(this, message.id, message.method, message.params, extra),
      );
    this.#handleNotification(message.method, message.params);
  }

  #handleNotification(method: string, params: Fields | undefined): void {
    if (method === 'notifications/cancelled') {
      const { requestId, reason } = toFields(params);
      const incoming = this.#incoming.get(requestId);
      this.#incoming.delete(requestId);
      incoming?.cancelRequest(typeof reason === 'string' ? reason : 'The request was cancelled.');
    } else if (method === 'notifications/progress') {
      this.#outgoing.get(params?.progressToken)?.idleTimer?.refresh();
      this.#progress.get(params?.progressToken)?.relayProgress(toFields(params));
    } else if (method.startsWith('notifications/')) {
      this.#handlers.notification(method, params);
    } else {
      // Passed on, a "tools/call" without an id could run with no decision.
      this.#handlers.onError(new Error(`sent ${method} without an id, and that was dropped`));
    }
  }

  async #handleRequest(incoming: Incoming): Promise<void> {
    const { id } = incoming;
    // A response could not be matched to either of two open requests with one id, so neither goes on.
    // The exception is a retry of a request whose stream closed before it reached a server.
    const previous = this.#incoming.get(id);
    const isConflict = previous && (previous.isForwarded || !previous.disconnected?.aborted);
    previous?.cancelRequest('Its id was used again.');
    this.#incoming.set(id, incoming);
    let answer: JSONRPCMessage;
    try {
      if (isConflict) throw createIdConflictError(id);
      answer = { jsonrpc: '2.0', id, result: await this.#handlers.request(incoming) };
    } catch (error) {
      answer = { jsonrpc: '2.0', id, error: toJsonRpcError(error) };
    }
    if (!incoming.open) return;
    // The time that the peer spent waiting for this answer is not held against it.
    if (incoming.method !== 'ping')
      for (const outgoing of this.#outgoing.values()) outgoing.idleTimer?.refresh();
    incoming.open = false;
    this.#incoming.delete(id);
    try {
      await this.#transport.send(answer);
    } catch (error) {
      // As for a result that is nested too deeply to be written.
      await this.#transport
        .send({ jsonrpc: '2.0', id, error: toJsonRpcError(error) })
        .catch(() => undefined);
    }
  }
}

const getOpenRequestId = (incoming: Incoming | undefined): RequestId | undefined =>
  incoming?.open ? incoming.id : undefined;

/** `fetch` says only "fetch failed", and keeps the reason in the cause. */
function formatErrorWithCause(error: unknown): string {
  const cause = error instanceof Error && error.cause ? ` (${getErrorMessage(error.cause)})` : '';
  return `${getErrorMessage(error)}${cause}`;
}
