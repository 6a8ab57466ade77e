import { randomUUID } from 'node:crypto';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createAuthProvider } from '../oauth/stored-tokens.ts';
import { isCanonicalNumber, recordNumberSource, restoreNumbers } from '../protocol/json-numbers.ts';
import { MIN_CREDENTIAL_LENGTH } from './credentials.ts';
import type { HttpServer } from './server-spec.ts';

type SendParameters = Parameters<StreamableHTTPClientTransport['send']>;

const TERMINATE_TIMEOUT_MS = 1000;
// The SDK parses responses itself, so numbers pass through it as strings with this unguessable prefix.
const NUMBER_PREFIX = `${randomUUID()}:`;
const JSON_TOKEN = /\\.|"|-?\d[\d.eE+-]*/g;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;

/** The SDK's transport, extended to preserve numbers and to end its session when it closes. */
export class HttpServerTransport extends StreamableHTTPClientTransport {
  constructor({ url, headers, oauthDirectory }: HttpServer) {
    const usesOAuth = oauthDirectory !== undefined && !new Headers(headers).has('authorization');
    super(new URL(url), {
      requestInit: { headers },
      fetch: fetchWithQuotedNumbers,
      authProvider: usesOAuth ? createAuthProvider(oauthDirectory, url) : undefined,
    });
  }

  override async start(): Promise<void> {
    const { onmessage } = this;
    this.onmessage = (message) => {
      unquoteNumbers(message);
      onmessage?.(message);
    };
    await super.start();
  }

  override async send(...[message, options]: SendParameters): Promise<void> {
    await super.send(restoreNumbers(message), options);
  }

  override async close(): Promise<void> {
    const terminating = this.terminateSession().catch(() => undefined);
    await withTimeout(terminating, TERMINATE_TIMEOUT_MS, () => undefined);
    await super.close();
  }
}

async function fetchWithQuotedNumbers(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  // An error page may repeat the access token, and the model reads the proxy's errors.
  const token = new Headers(init?.headers).get('authorization')?.split(' ').at(-1);
  if (response.status >= 400 && token && token.length >= MIN_CREDENTIAL_LENGTH)
    return new Response((await response.text()).replaceAll(token, '[hidden]'), response);
  if (response.status !== 200 || !response.body) return response;
  if (!response.headers.get('content-type')?.toLowerCase().includes('text/event-stream'))
    return new Response(quoteNumbers(await response.text()), response);
  let partialLine = '';
  const quoteEvents = new TransformStream<string, string>({
    transform(chunk, controller) {
      const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
      if (end > 0) {
        const lines = partialLine + chunk.slice(0, end);
        controller.enqueue(lines.replace(/(?<![^\r\n])data:[^\r\n]*/g, quoteNumbers));
        partialLine = '';
      }
      partialLine += chunk.slice(end);
    },
  });
  const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(quoteEvents);
  return new Response(events.pipeThrough(new TextEncoderStream()), response);
}

function quoteNumbers(json: string): string {
  let isInString = false;
  return json.replace(JSON_TOKEN, (token) => {
    if (token === '"') isInString = !isInString;
    const isQuoted = !isInString && JSON_NUMBER.test(token) && !isCanonicalNumber(token);
    return isQuoted ? `"${NUMBER_PREFIX}${token}"` : token;
  });
}

function unquoteNumbers(parent: unknown): void {
  if (typeof parent !== 'object' || parent === null) return;
  for (const [key, member] of Object.entries(parent)) {
    if (typeof member === 'string' && member.startsWith(NUMBER_PREFIX)) {
      const source = member.slice(NUMBER_PREFIX.length);
      Reflect.set(parent, key, Number(source));
      recordNumberSource(parent, key, source);
    } else unquoteNumbers(member);
  }
}
