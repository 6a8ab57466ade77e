import { ConfigError } from '@guarded-agents/gate-core';
import { DeadlineExceededError } from '@guarded-agents/gate-enforcement/internal';

/** An error that is sent to the client as `{ error: code, message }`. */
export class HttpError extends Error {
  readonly status: 400 | 401 | 404 | 413 | 500 | 503;
  readonly code: string;

  constructor(status: HttpError['status'], code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** The cause of a 5xx status stays out of the message, since it may name the store's address. */
export function toHttpError(error: Error): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof ConfigError) return new HttpError(400, 'invalid-request', error.message);
  if (error.name === 'StoreError' || error instanceof DeadlineExceededError) {
    const message = 'GATE could not read or write its store. Try again later.';
    return new HttpError(503, 'unavailable', message);
  }
  return new HttpError(500, 'internal', "An unexpected error occurred. See the service's log.");
}
