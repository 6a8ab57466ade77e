import { isPlainObject } from '../../../values/json.ts';

/**
 * Copies a value with each plain object as a `Map`. The library takes an object's type from its
 * `constructor` property, which a key of that name would hide.
 */
export function toCelValue(value: unknown, copies = new Map<unknown, unknown>()): unknown {
  if (copies.has(value)) return copies.get(value);
  if (Array.isArray(value)) {
    const list: unknown[] = [];
    copies.set(value, list);
    for (const item of value) list.push(toCelValue(item, copies));
    return list;
  }
  if (!isPlainObject(value)) return value;
  const map = new Map<string, unknown>();
  copies.set(value, map);
  for (const [key, member] of Object.entries(value))
    if (member !== undefined) map.set(key, toCelValue(member, copies));
  return map;
}
