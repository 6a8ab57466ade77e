import { randomUUID } from 'node:crypto';
import {
  classifyInboundRequest,
  CLIENT_INFO_META_KEY,
  LATEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  SERVER_INFO_META_KEY,
  UnsupportedProtocolVersionError,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type Transport,
} from '@modelcontextprotocol/server';
import { PROXY_INFO } from '../protocol/handshake.ts';
import type { ReceiveInfo } from '../protocol/incoming.ts';
import { copyNumberSource } from '../protocol/json-numbers.ts';
import {
  createInvalidParamsError,
  createMethodNotFoundError,
  toFields,
  type Fields,
} from '../protocol/messages.ts';
import type { SendOptions } from '../protocol/peer.ts';
import {
  filterClientCapabilities,
  filterServerCapabilities,
  getEnvelopeCapabilities,
  STATELESS_VERSION,
} from '../protocol/stateless-revision.ts';
import { sendError, sendResult, type Exchange } from './exchange.ts';
import { StatelessCall } from './stateless-call.ts';
import { Subscriptions } from './subscriptions.ts';

const CACHEABLE_METHODS = [
  'server/discover',
  'tools/list',
  'prompts/list',
  'resources/list',
  'resources/templates/list',
  'resources/read',
];
const METHODS = [
  ...CACHEABLE_METHODS,
  'tools/call',
  'prompts/get',
  'completion/complete',
  'subscriptions/listen',
];
const RESOURCE_NOT_FOUND = -32002;

type Outcome = { result: Fields } | { error: ProtocolError };

/**
 * Presents the requests of stateless clients to a connection as those of one initialized client,
 * so that every revision takes the same path to a decision.
 */
export class StatelessBridge implements Transport {
  onmessage?: (message: JSONRPCMessage, extra?: ReceiveInfo) => void;
  onclose?: () => void;
  /** The connection's `initialize` result. Absent until the first valid request. */
  initializing: Promise<Fields> | undefined;
  isClosed = false;
  readonly #calls = new Map<unknown, StatelessCall>();
  readonly #responseHandlers = new Map<unknown, (outcome: Outcome) => void>();
  readonly #subscriptions = new Subscriptions((method, params) =>
    this.#sendRequest(method, params),
  );

  async start(): Promise<void> {}

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.onclose?.();
    const error = new ProtocolError(ProtocolErrorCode.InternalError, 'The connection has ended.');
    for (const handleResponse of this.#responseHandlers.values()) handleResponse({ error });
  }

  /** Whether `message` is the response to a request that this bridge made. */
  isOwnResponse(message: JSONRPCMessage): boolean {
    return !('method' in message) && this.#responseHandlers.has(message.id);
  }

  /** Handles one request of a client. It never rejects. */
  async handleExchange(exchange: Exchange): Promise<void> {
    const { method, params = {} } = exchange.request;
    try {
      validateRequest(exchange.request);
      const initializeResult = await (this.initializing ??= this.#initializeConnection(params));
      const { serverInfo, instructions } = initializeResult;
      const capabilities = filterServerCapabilities(initializeResult.capabilities);
      if (exchange.signal.aborted) return;
      if (method === 'subscriptions/listen')
        await this.#subscriptions.addSubscription(exchange, capabilities);
      else if (method === 'server/discover') {
        const result = { supportedVersions: [STATELESS_VERSION], capabilities, instructions };
        sendResult(exchange, encodeResult(method, result, serverInfo));
      } else if (params.requestState === undefined) this.#startCall(exchange, serverInfo);
      else this.#findSuspendedCall(params.requestState).resumeCall(exchange);
    } catch (error) {
      sendError(exchange, error);
    }
  }

  /** Receives a message from the connection. */
  async send(message: JSONRPCMessage, options?: SendOptions): Promise<void> {
    if (!('method' in message)) {
      const handleResponse = this.#responseHandlers.get(message.id);
      this.#responseHandlers.delete(message.id);
      if ('result' in message) return handleResponse?.({ result: message.result });
      const { code, message: text, data } = message.error;
      const statelessCode = code === RESOURCE_NOT_FOUND ? ProtocolErrorCode.InvalidParams : code;
      return handleResponse?.({ error: new ProtocolError(statelessCode, text, data) });
    }
    const call = this.#calls.get(options?.relatedRequestId);
    if (!('id' in message)) {
      call?.forwardNotification(message.method, toFields(message.params));
      return this.#subscriptions.publishNotification(message.method, toFields(message.params));
    }
    if (message.method === 'ping')
      return this.onmessage?.({ jsonrpc: '2.0', id: message.id, result: {} });
    if (!call)
      throw new Error(`MCP ${STATELESS_VERSION} allows it only during a request of the client`);
    call.requestInput(
      { ...message, key: options?.inputKey ?? String(message.id) },
      options?.acceptsEarlyResponse,
    );
  }

  #startCall(exchange: Exchange, serverInfo: unknown): void {
    const { method } = exchange.request;
    // The call holds them until its server requests that input.
    const { inputResponses: _inputResponses, ...params } = exchange.request.params ?? {};
    const call: StatelessCall = new StatelessCall(exchange, {
      deliverMessage: (message) => this.onmessage?.(message),
      onEnd: () => {
        this.#calls.delete(call.id);
        this.#responseHandlers.delete(call.id);
      },
    });
    this.#calls.set(call.id, call);
    this.#responseHandlers.set(call.id, (outcome) =>
      call.completeCall(
        'result' in outcome
          ? { result: encodeResult(method, outcome.result, serverInfo) }
          : outcome,
      ),
    );
    this.onmessage?.(
      { jsonrpc: '2.0', id: call.id, method, params },
      { parameterHeaders: exchange.headers },
    );
  }

  #findSuspendedCall(requestState: unknown): StatelessCall {
    const call = this.#calls.values().find((candidate) => candidate.requestState === requestState);
    if (!call)
      throw createInvalidParamsError('"requestState" is unknown, expired or already used.');
    return call;
  }

  async #initializeConnection(params: Fields): Promise<Fields> {
    const result = await this.#sendRequest('initialize', {
      protocolVersion: LATEST_PROTOCOL_VERSION,
      capabilities: filterClientCapabilities(getEnvelopeCapabilities(params)),
      clientInfo: toFields(params._meta)[CLIENT_INFO_META_KEY] ?? PROXY_INFO,
      _meta: { [PROTOCOL_VERSION_META_KEY]: STATELESS_VERSION },
    });
    this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/initialized' });
    return result;
  }

  #sendRequest(method: string, params: Fields): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const id = randomUUID();
      this.#responseHandlers.set(id, (outcome) =>
        'result' in outcome ? resolve(outcome.result) : reject(outcome.error),
      );
      this.onmessage?.({ jsonrpc: '2.0', id, method, params });
    });
  }
}

function validateRequest(request: JSONRPCRequest): void {
  const route = classifyInboundRequest({ httpMethod: 'POST', body: request });
  if (route.kind === 'reject') throw new ProtocolError(route.code, route.message, route.data);
  const requested =
    route.kind === 'modern' ? route.classification.revision : route.requestedVersion;
  if (route.kind !== 'modern' || requested !== STATELESS_VERSION)
    throw new UnsupportedProtocolVersionError({
      supported: [STATELESS_VERSION],
      requested: requested ?? 'none',
    });
  if (!METHODS.includes(request.method))
    throw createMethodNotFoundError(
      `GATE does not forward ${request.method} in MCP ${STATELESS_VERSION}.`,
    );
  if (request.params?.task !== undefined)
    throw createInvalidParamsError(`GATE does not forward "task" in MCP ${STATELESS_VERSION}.`);
}

function encodeResult(method: string, result: Fields, serverInfo: unknown): Fields {
  return copyNumberSource(result, 'structuredContent', {
    ...result,
    resultType: 'complete',
    // A cached result would be reused without a decision, and after a policy change.
    ...(CACHEABLE_METHODS.includes(method) && { ttlMs: 0, cacheScope: 'private' }),
    _meta: { ...toFields(result._meta), [SERVER_INFO_META_KEY]: serverInfo },
  });
}
