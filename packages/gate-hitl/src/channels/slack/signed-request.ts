import { createHmac, timingSafeEqual } from 'node:crypto';

const MAX_AGE_SECONDS = 300;
const MAX_BODY_BYTES = 1_000_000;

/** A request's body, or the status that refuses it. */
export async function readBody(request: Request): Promise<Buffer<ArrayBuffer> | number> {
  if (request.method !== 'POST') return 405;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_BODY_BYTES) return 413;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Whether Slack signed this body in the last five minutes. */
export function isSigned(
  headers: Headers,
  body: Buffer,
  signingSecret: string,
  now: number,
): boolean {
  const timestamp = headers.get('x-slack-request-timestamp') ?? '';
  if (!/^\d+$/.test(timestamp) || Math.abs(now / 1000 - Number(timestamp)) > MAX_AGE_SECONDS)
    return false;
  const expected = Buffer.from(
    `v0=${createHmac('sha256', signingSecret).update(`v0:${timestamp}:`).update(body).digest('hex')}`,
  );
  const input = Buffer.from(headers.get('x-slack-signature') ?? '');
  return input.length === expected.length && timingSafeEqual(input, expected);
}
