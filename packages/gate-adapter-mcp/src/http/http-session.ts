import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import { MAX_MESSAGE_SIZE } from '../protocol/message-lines.ts';
import { parseJson, restoreNumbers } from '../protocol/json-numbers.ts';
import { toFields, type Fields } from '../protocol/messages.ts';

export const IDLE_TIMEOUT_MS = 30 * 60_000;
const MAX_RECENT = 1000;

type SendParameters = Parameters<WebStandardStreamableHTTPServerTransport['send']>;

/** One client's session. Most clients leave without saying so, and its servers must still stop. */
export class HttpSession extends WebStandardStreamableHTTPServerTransport {
  /** When its last response ended. Absent while one is open. */
  idleSince: number | undefined;
  /** Each message is a POST of its own, so a cancellation can overtake its request. */
  readonly #recent = new Map<unknown, 'received' | 'cancelled'>();
  /** The messages of each POST in order, as parsed with their numbers' source text. */
  readonly #parsedMessages = new WeakMap<Request, Fields[]>();
  #openResponseCount = 0;
  #expiry: NodeJS.Timeout | undefined;

  constructor(onStarted: (id: string) => void) {
    super({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: onStarted,
      maxRequestBodySize: MAX_MESSAGE_SIZE,
    });
  }

  override async start(): Promise<void> {
    const { onmessage } = this;
    this.onmessage = (validated, extra) => {
      // The SDK passes on a copy of each message, which has lost that source text.
      const parsed = extra?.request && this.#parsedMessages.get(extra.request)?.shift();
      const message = (parsed ?? validated) as typeof validated;
      if ('method' in message && 'id' in message) {
        const overtaken = this.#recent.get(message.id) === 'cancelled';
        this.#recordStatus(message.id, 'received');
        if (overtaken) return this.#endStream(message.id);
      } else if ('method' in message && message.method === 'notifications/cancelled') {
        const id = message.params?.requestId;
        if (!this.#recent.has(id)) this.#recordStatus(id, 'cancelled');
        this.#endStream(id);
      }
      onmessage?.(message, extra);
    };
    await super.start();
  }

  override async send(...[message, options]: SendParameters): Promise<void> {
    // The SDK routes a response by its id, so the envelope is copied without its source text.
    await super.send(restoreNumbers({ ...message }), options);
  }

  /** Handles one HTTP request. The `signal` that `onmessage` gets aborts if `response` closes early. */
  async serveRequest(request: Request, response: ServerResponse): Promise<Response> {
    this.#trackResponse(response);
    if (request.method !== 'POST') return this.handleRequest(request);
    const disconnection = new AbortController();
    const { url, method, headers } = request;
    let buffered: Request | undefined;
    // This listener also keeps `buffered` alive, without which its signal would stop following.
    response.once('close', () => {
      if (!response.writableFinished) disconnection.abort();
      if (buffered) this.#parsedMessages.delete(buffered);
    });
    const body = await readBoundedBody(request);
    buffered = new Request(url, { method, headers, body, signal: disconnection.signal });
    try {
      this.#parsedMessages.set(buffered, [parseJson(body.toString())].flat().map(toFields));
    } catch {
      // The SDK reports invalid JSON.
    }
    return this.handleRequest(buffered);
  }

  #trackResponse(response: ServerResponse): void {
    this.#openResponseCount++;
    this.idleSince = undefined;
    clearTimeout(this.#expiry);
    response.once('close', () => {
      if (--this.#openResponseCount > 0) return;
      this.idleSince = performance.now();
      this.#expiry = setTimeout(() => void this.close(), IDLE_TIMEOUT_MS).unref();
    });
  }

  #recordStatus(id: unknown, status: 'received' | 'cancelled'): void {
    if (this.#recent.set(id, status).size > MAX_RECENT)
      this.#recent.delete(this.#recent.keys().next().value);
  }

  /** A cancelled request gets no answer, and its stream would stay open for ever. */
  #endStream(id: unknown): void {
    setImmediate(() => this.closeSSEStream(id as string));
  }
}

/** It stops just past the limit, so that the SDK refuses the rest. */
export async function readBoundedBody({ body }: Request): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body?.values({ preventCancel: true }) ??
    []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_MESSAGE_SIZE) break;
  }
  return Buffer.concat(chunks);
}
