import { scryptSync } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import {
  classifyInboundRequest,
  isJsonContentType,
  PerRequestHTTPServerTransport,
  type JSONRPCRequest,
} from '@modelcontextprotocol/server';
import type { McpProxy } from '../mcp-proxy.ts';
import { createHeaderError, findInvalidHeader, HEADER_MISMATCH } from '../protocol/headers.ts';
import { parseJson, restoreNumbers } from '../protocol/json-numbers.ts';
import { MAX_MESSAGE_SIZE } from '../protocol/message-lines.ts';
import { toFields, toJsonRpcError } from '../protocol/messages.ts';
import { StatelessBridge } from '../stateless/stateless-bridge.ts';
import { IDLE_TIMEOUT_MS } from './http-session.ts';

/**
 * Serves the stateless revision over HTTP. A request has no session, so all requests with one token
 * share one connection and one stored conversation, which outlasts both it and this process.
 */
export class StatelessEndpoint {
  readonly #proxy: McpProxy;
  readonly #token: string;
  readonly #serving = new Set<Promise<void>>();
  #conversationId: string | undefined;
  #bridge: StatelessBridge | undefined;
  #openResponseCount = 0;
  #expiry: NodeJS.Timeout | undefined;

  constructor(proxy: McpProxy, token: string) {
    this.#proxy = proxy;
    this.#token = token;
  }

  /** Handles a POST whose content is `body`, or returns `undefined` if it is not of the stateless revision. */
  async serveRequest(
    { headers }: Request,
    body: Buffer,
    response: ServerResponse,
  ): Promise<Response | undefined> {
    const message = parseBody(body, headers);
    if (message === undefined) return undefined;
    const route = classifyInboundRequest({
      httpMethod: 'POST',
      protocolVersionHeader: headers.get('mcp-protocol-version') ?? undefined,
      mcpMethodHeader: headers.get('mcp-method') ?? undefined,
      body: message,
    });
    const createErrorResponse = (status: number, error: object): Response =>
      Response.json({ jsonrpc: '2.0', id: toFields(message).id ?? null, error }, { status });
    if (route.kind === 'legacy') return undefined;
    if (route.kind === 'reject')
      return createErrorResponse(route.httpStatus, {
        code: route.code,
        message: route.message,
        data: route.data,
      });
    if (route.messageKind === 'notification') return new Response(null, { status: 202 });
    const request = message as JSONRPCRequest;
    const invalidHeader = findInvalidHeader(headers, request);
    if (invalidHeader)
      return createErrorResponse(400, toJsonRpcError(createHeaderError(invalidHeader)));

    const transport = new PerRequestHTTPServerTransport({ classification: route.classification });
    const cancellation = new AbortController();
    transport.onclose = () => cancellation.abort();
    let isHeaderMismatch = false;
    transport.onmessage = () =>
      void this.#getBridge().handleExchange({
        request,
        headers,
        signal: cancellation.signal,
        async send(reply) {
          isHeaderMismatch = 'error' in reply && reply.error.code === HEADER_MISMATCH;
          await transport.send(restoreNumbers(reply), { relatedRequestId: request.id });
        },
      });
    await transport.start();
    if (response.closed) return new Response(null, { status: 499 });
    this.#trackResponse(response, () => void transport.close());
    // It rejects if the client disconnects first.
    const replying = transport
      .handleMessage(request)
      .catch(() => new Response(null, { status: 499 }));
    // If no server starts, the next request tries again.
    const bridge = this.#bridge;
    bridge?.initializing?.catch(() => bridge.close());
    const reply = await replying;
    // The transport gives the status 200 to an error that it receives after dispatch.
    return isHeaderMismatch
      ? new Response(reply.body, { status: 400, headers: reply.headers })
      : reply;
  }

  /** Resolves once the servers have stopped. */
  async close(): Promise<void> {
    clearTimeout(this.#expiry);
    await this.#bridge?.close();
    await Promise.all(this.#serving);
  }

  #getBridge(): StatelessBridge {
    if (this.#bridge && !this.#bridge.isClosed) return this.#bridge;
    // The id appears in the audit log, so it is derived with a password hash.
    this.#conversationId ??= `mcp-${scryptSync(this.#token, 'gate/mcp-conversation', 16).toString('hex')}`;
    const bridge = (this.#bridge = new StatelessBridge());
    const served: Promise<void> = this.#proxy
      .serve(bridge, { conversationId: this.#conversationId })
      .catch(() => bridge.close())
      .finally(() => this.#serving.delete(served));
    this.#serving.add(served);
    return bridge;
  }

  #trackResponse(response: ServerResponse, onClose: () => void): void {
    this.#openResponseCount++;
    clearTimeout(this.#expiry);
    response.once('close', () => {
      onClose();
      if (--this.#openResponseCount === 0)
        this.#expiry = setTimeout(() => void this.#bridge?.close(), IDLE_TIMEOUT_MS).unref();
    });
  }
}

/** The session transport reports a body that is too large or is not JSON. */
function parseBody(body: Buffer, headers: Headers): unknown {
  if (body.length > MAX_MESSAGE_SIZE || !isJsonContentType(headers.get('content-type')))
    return undefined;
  try {
    return parseJson(body.toString());
  } catch {
    return undefined;
  }
}
