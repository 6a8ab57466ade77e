import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { z } from 'zod';
import { HttpError } from './http-error.ts';
import { MAX_BODY_BYTES } from './schemas.ts';

const MAX_ISSUES_SHOWN = 5;
const INTEGER = /^(-?\d+)(?:\.0+)?$/;
/** Matches each number with 16 digits or an exponent, and so all that `reviveInteger` acts on. */
const LARGE_NUMBER = /[:,[]\s*-?\d(?:\d{15}|[\d.]*e)/i;
const decoder = new TextDecoder();

/** Reads from Node's own stream, since a web stream costs more than the decision does. */
function readBytes(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let byteCount = 0;
    incoming.on('data', (chunk: Buffer) => {
      byteCount += chunk.length;
      if (byteCount <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new HttpError(413, 'too-large', `The body exceeds ${MAX_BODY_BYTES} bytes.`));
    });
    incoming.on('end', () => resolve(Buffer.concat(chunks)));
    incoming.on('error', () =>
      reject(new HttpError(400, 'invalid-json', 'The body is truncated.')),
    );
  });
}

/** Rounding would let two 64-bit ids share one approval, so such an integer becomes a bigint. */
function reviveInteger(key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== 'number' || Number.isSafeInteger(value)) return value;
  const digits = INTEGER.exec(context?.source ?? '')?.[1];
  // The response would carry an infinite number as null, which no stage has checked.
  if (!Number.isFinite(value)) {
    const message = `"${key.slice(0, 200)}" is ${context?.source?.slice(0, 40)}; expected a number within the range of a double.`;
    throw new HttpError(400, 'invalid-request', message);
  }
  return digits === undefined ? value : BigInt(digits);
}

function parseJson(bytes: Buffer): unknown {
  // Replacing invalid bytes would show the stages other text than the handler receives.
  if (!isUtf8(bytes))
    throw new HttpError(400, 'invalid-json', 'The body is not UTF-8; expected uncompressed JSON.');
  const text = decoder.decode(bytes);
  try {
    return JSON.parse(text, LARGE_NUMBER.test(text) ? reviveInteger : undefined);
  } catch (error) {
    if (error instanceof HttpError) throw error;
    throw new HttpError(400, 'invalid-json', `The body is not JSON: ${(error as Error).message}`);
  }
}

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => `${path.join('.') || 'body'}: ${message.slice(0, 200)}.`);
  throw new HttpError(400, 'invalid-request', issues.join(' '));
}

/** Reads a request's body as UTF-8 JSON, whatever its `Content-Type` is. */
export async function readBody<T>(schema: z.ZodType<T>, incoming: IncomingMessage): Promise<T> {
  return parseInput(schema, parseJson(await readBytes(incoming)));
}

/** Writes to Node's own response, for the same reason. */
export function sendJson(outgoing: ServerResponse, body: object, status = 200): Response {
  const text = JSON.stringify(body, (_key, value: unknown) =>
    typeof value === 'bigint' ? JSON.rawJSON(String(value)) : value,
  );
  const headers = { 'Content-Type': 'application/json', 'Content-Length': Buffer.byteLength(text) };
  outgoing.writeHead(status, headers).end(text);
  return RESPONSE_ALREADY_SENT;
}
