import { isPlainObject, stringifyJson, type Json } from './json.ts';

/** What lies deeper in a result is not read. */
export const MAX_RESULT_DEPTH = 64;

/** A result as text, or `undefined` for one that has none, as when it is cyclic. */
export function stringifyResult(output: unknown): string | undefined {
  if (typeof output === 'string') return output;
  // Nearly every result is plain data, for which this is several times faster than `stringifyJson`.
  const isPlain = isPlainObject(output) || Array.isArray(output);
  return (
    (isPlain ? tryStringify(JSON.stringify, output) : undefined) ??
    tryStringify(stringifyJson, output)
  );
}

function tryStringify(write: (value: unknown) => string, value: unknown): string | undefined {
  try {
    return write(value);
  } catch {
    return undefined;
  }
}

/**
 * The text and numbers under a dotted path. A path applies to each item of a list, and `*` to each
 * value of a map. `onTooDeep` is called for what lies past the depth limit.
 */
export function getValuesAtPath(
  data: Json | undefined,
  keys: readonly string[],
  onTooDeep?: () => void,
): string[] {
  const values: string[] = [];
  const visit = (value: Json | undefined, matched: number, depth: number): void => {
    if (typeof value !== 'object' || value === null) {
      const isValue = typeof value === 'number' || (typeof value === 'string' && value !== '');
      if (isValue && matched >= keys.length) values.push(String(value));
    } else if (depth > MAX_RESULT_DEPTH) onTooDeep?.();
    else if (Array.isArray(value))
      for (const item of value as Json[]) visit(item, matched, depth + 1);
    else {
      const key = keys[matched] ?? '*';
      for (const [name, member] of Object.entries(value))
        if (key === '*' || name === key) visit(member, matched + 1, depth + 1);
    }
  };
  visit(data, 0, 0);
  return values;
}
