export class ApiError extends Error {
  /** Absent when the console did not answer. */
  readonly code: string | undefined;

  constructor(message: string, code?: string) {
    super(message);
    this.code = code;
  }
}

export type Query = Readonly<Partial<Record<string, string | number>>>;

export function appendQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${search}` : path;
}

/**
 * Emits `session` when the session may have changed, `requests` when a request may have, and
 * `refused-write` when a POST found the session ended.
 */
export const changeEvents = new EventTarget();
export const notifyChange = (what: 'session' | 'requests' | 'refused-write'): void =>
  void changeEvents.dispatchEvent(new Event(what));

/** Longer than the server's own timeout on its store. */
const REQUEST_TIMEOUT_MS = 15_000;

export async function callApi<Result>(
  path: string,
  method = 'GET',
  body?: object,
): Promise<Result> {
  const throwNetworkError = (): never => {
    throw new ApiError('The console did not respond. Check your connection.');
  };
  const response = await fetch(`/api/${path}`, {
    method,
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    ...(body && { headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }),
  }).catch(throwNetworkError);
  const result: unknown = await response.json().catch(throwNetworkError);
  if (response.ok) return result as Result;
  const { error, message } = result as { error: string; message: string };
  if (error === 'signed-out') {
    if (method === 'POST' && path !== 'chain') notifyChange('refused-write');
    notifyChange('session');
  }
  throw new ApiError(message, error);
}
