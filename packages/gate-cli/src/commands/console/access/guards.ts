import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HttpError } from '../api/request-input.ts';

/** Fits the longest note with every character escaped. */
const MAX_BODY_BYTES = 65_536;

const HEADERS = Object.entries({
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
});

/** Creates the middleware that checks the host, the origin and the body size of every request. */
export function createRequestGuards(
  origins: readonly URL[],
): [MiddlewareHandler, MiddlewareHandler] {
  const checkOrigin: MiddlewareHandler = (context, next) => {
    for (const [name, value] of HEADERS) context.header(name, value);
    const host = context.req.header('Host')?.toLowerCase();
    const servedOrigin = origins.find((url) => url.host === host);
    if (!servedOrigin)
      throw new HttpError(403, 'foreign-host', 'The console is not served under this name.');
    if ((context.req.header('Origin') ?? servedOrigin.origin) !== servedOrigin.origin)
      throw new HttpError(403, 'foreign-origin', 'Other sites may not call the console.');
    return next();
  };
  const onError = (): never => {
    throw new HttpError(413, 'too-large', `A body has at most ${MAX_BODY_BYTES} bytes.`);
  };
  return [checkOrigin, bodyLimit({ maxSize: MAX_BODY_BYTES, onError })];
}
