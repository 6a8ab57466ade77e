import { type JSONRPCMessage, type JSONRPCRequest } from '@modelcontextprotocol/server';
import { toJsonRpcError, type Fields } from '../protocol/messages.ts';

/** One request of a stateless client, with the channel for its notifications and its response. */
export interface Exchange {
  readonly request: JSONRPCRequest;
  /** Present over HTTP. */
  readonly headers?: Headers;
  /** Aborted when the client cancels the request or closes its stream. */
  readonly signal: AbortSignal;
  send(message: JSONRPCMessage): Promise<void>;
}

export function sendResult(exchange: Exchange, result: Fields): void {
  // A result that is nested too deeply cannot be serialized.
  exchange
    .send({ jsonrpc: '2.0', id: exchange.request.id, result })
    .catch((error: unknown) => sendError(exchange, error));
}

export function sendError(exchange: Exchange, error: unknown): void {
  exchange
    .send({ jsonrpc: '2.0', id: exchange.request.id, error: toJsonRpcError(error) })
    .catch(() => undefined);
}

export function sendNotification(exchange: Exchange, method: string, params: Fields): void {
  exchange.send({ jsonrpc: '2.0', method, params }).catch(() => undefined);
}
