const TIMEOUT_MS = 15_000;
const OVERLOADED = [429, 502, 504];

export interface FailureKind {
  readonly status?: number;
  /** The service is throttling all messages, not only this one. */
  readonly overloaded?: boolean;
  /** The delay from the `Retry-After` header. */
  readonly retryAfterMs?: number;
}

/** A service did not accept a message. */
export class DeliveryFailure extends Error {
  readonly kind: FailureKind;

  constructor(message: string, kind: FailureKind = {}) {
    super(message);
    this.kind = kind;
  }
}

/**
 * Posts JSON and returns a 2xx response. A redirect is a failure, so only `url` receives the
 * message.
 */
export async function postJson(
  url: string,
  body: string,
  headers: Record<string, string>,
): Promise<Response> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.ok) return response;
  await response.body?.cancel();
  const { status } = response;
  const retryAfter = response.headers.get('retry-after') ?? '';
  const waitMs = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - Date.now();
  throw new DeliveryFailure(`The service responded with status ${status}.`, {
    status,
    overloaded: waitMs > 0 || OVERLOADED.includes(status),
    retryAfterMs: waitMs > 0 ? waitMs : undefined,
  });
}
