// JavaScript reads every JSON number as a double, so `1234567890123456789`, `1e400` and `1.0` would
// change in transit. Parsed messages hold ordinary numbers, and their source text is kept beside them.

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** The source text of each number that `JSON.stringify` would write differently, by parent and key. */
const sources = new WeakMap<object, Map<string, string>>();

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export const isCanonicalNumber = (source: string): boolean => String(Number(source)) === source;

/** Records that the number `parent[key]` was written as `source`. */
export function recordNumberSource(parent: object, key: string, source: string): void {
  sources.getOrInsertComputed(parent, () => new Map()).set(key, source);
}

/** Gives `copy[copyKey]` the source text of the number `original[key]`, and returns `copy`. */
export function copyNumberSource<T extends object>(
  original: object,
  key: string,
  copy: T,
  copyKey = key,
): T {
  const source = sources.get(original)?.get(key);
  if (source !== undefined) recordNumberSource(copy, copyKey, source);
  return copy;
}

/** As `JSON.parse`, but `restoreNumbers` can recover the numbers' source text. */
export function parseJson(text: string): unknown {
  return JSON.parse(
    text,
    function (this: object, key, value: unknown, context?: { source?: string }) {
      const source = context?.source;
      if (typeof value === 'number' && source !== undefined && !isCanonicalNumber(source))
        recordNumberSource(this, key, source);
      return value;
    },
  );
}

/** A copy of a message that `JSON.stringify` writes with the numbers' source text. */
export function restoreNumbers<T>(value: T): T {
  if (!isObject(value)) return value;
  const restoreMember = (key: string, member: unknown): unknown => {
    const source = sources.get(value)?.get(key);
    return source === undefined ? restoreNumbers(member) : JSON.rawJSON(source);
  };
  if (Array.isArray(value))
    return value.map((item, index) => restoreMember(String(index), item)) as T;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, restoreMember(key, member)]),
  ) as T;
}

/**
 * The source text of the first number that was rounded to an integer or overflowed. Rules would
 * evaluate another id or amount than the server receives.
 */
export function findRoundedNumber(value: unknown): string | undefined {
  const pending = [value];
  while (pending.length > 0) {
    const parent = pending.pop();
    if (!isObject(parent)) continue;
    const rounded = sources.get(parent)?.values().find(isRounded);
    if (rounded !== undefined) return rounded;
    for (const member of Object.values(parent)) pending.push(member);
  }
  return undefined;
}

function isRounded(source: string): boolean {
  const value = Number(source);
  if (!Number.isFinite(value)) return true;
  return Number.isInteger(value) && getSignificand(source) !== getSignificand(String(value));
}

/** The digits of a number, without its exponent and its leading and trailing zeros. */
function getSignificand(source: string): string {
  const digits = source.replace(/e.*|[-.]/gi, '');
  return /[1-9](?:\d*[1-9])?/.exec(digits)?.[0] ?? '';
}
