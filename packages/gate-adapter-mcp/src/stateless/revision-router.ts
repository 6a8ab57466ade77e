import type {
  JSONRPCMessage,
  JSONRPCRequest,
  MessageExtraInfo,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/server';
import { createIdConflictError } from '../protocol/messages.ts';
import { hasEnvelope } from '../protocol/stateless-revision.ts';
import { sendError, sendResult, type Exchange } from './exchange.ts';
import { StatelessBridge } from './stateless-bridge.ts';

/** Wraps a client's transport, and routes its messages through a bridge if it speaks the stateless revision. */
export class RevisionRouter implements Transport {
  onmessage?: (message: JSONRPCMessage, extra?: MessageExtraInfo) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  readonly #transport: Transport;
  readonly #bridge = new StatelessBridge();
  readonly #openRequests = new Map<unknown, AbortController>();
  /** `server/discover` leaves it undecided, since a client falls back to `initialize` if that is slow. */
  #revision: 'initialized' | 'stateless' | undefined;

  constructor(transport: Transport) {
    this.#transport = transport;
    this.#bridge.onmessage = (message) => this.onmessage?.(message);
    transport.onmessage = (message, extra) => this.#routeMessage(message, extra);
    transport.onerror = (error) => this.onerror?.(error);
    transport.onclose = () => this.onclose?.();
  }

  start(): Promise<void> {
    return this.#transport.start();
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const isBridged =
      this.#bridge.initializing &&
      (this.#revision !== 'initialized' || this.#bridge.isOwnResponse(message));
    return (isBridged ? this.#bridge : this.#transport).send(message, options);
  }

  #routeMessage(message: JSONRPCMessage, extra?: MessageExtraInfo): void {
    const { initializing } = this.#bridge;
    if (!('method' in message)) return this.onmessage?.(message, extra);
    if (!('id' in message)) {
      if (message.method === 'notifications/cancelled')
        this.#cancelRequest(message.params?.requestId);
      const isDuplicate = initializing && message.method === 'notifications/initialized';
      if (this.#revision === 'initialized' && !isDuplicate) this.onmessage?.(message, extra);
      return;
    }
    if (this.#revision === undefined && message.method === 'initialize') {
      this.#revision = 'initialized';
      if (!initializing) return this.onmessage?.(message, extra);
      const exchange = this.#createExchange(message);
      return void initializing.then(
        (result) => sendResult(exchange, result),
        (error: unknown) => sendError(exchange, error),
      );
    }
    if (this.#revision === 'initialized' || (!initializing && !hasEnvelope(message.params)))
      return this.onmessage?.(message, extra);

    const isConflict = this.#cancelRequest(message.id);
    const exchange = this.#createExchange(message);
    if (isConflict) return sendError(exchange, createIdConflictError(message.id));
    void this.#bridge.handleExchange(exchange);
    if (this.#bridge.initializing && message.method !== 'server/discover')
      this.#revision = 'stateless';
  }

  #cancelRequest(id: unknown): boolean {
    this.#openRequests.get(id)?.abort();
    return this.#openRequests.delete(id);
  }

  #createExchange(request: JSONRPCRequest): Exchange {
    const controller = new AbortController();
    this.#openRequests.set(request.id, controller);
    return {
      request,
      signal: controller.signal,
      send: async (message) => {
        if (controller.signal.aborted) return;
        if (!('method' in message)) this.#openRequests.delete(request.id);
        await this.#transport.send(message);
      },
    };
  }
}
