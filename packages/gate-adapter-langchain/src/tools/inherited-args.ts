import { isObject } from '../compat/graph.ts';

/**
 * LangGraph copies a call by assignment, which turns a model's `__proto__` key into a prototype. A
 * handler can read the inherited properties, so the stages receive them as arguments too.
 */
export function flattenInherited(input: unknown): unknown {
  return hasInheritedData(input) ? flattenValue(input) : input;
}

function hasInheritedData(input: unknown): boolean {
  const values = new Set([input]);
  for (const value of values) {
    if (!isObject(value) || ArrayBuffer.isView(value)) continue;
    if (hasDataPrototype(value)) return true;
    if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)
      for (const inner of Object.values(value)) if (isObject(inner)) values.add(inner);
  }
  return false;
}

function flattenValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(flattenValue);
  if (!isObject(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype && !hasDataPrototype(value)) return value;
  const entries: [string, unknown][] = [];
  for (const key in value) entries.push([key, flattenValue(value[key])]);
  return Object.fromEntries(entries);
}

/** A class's prototype has a constructor of its own, which no JSON can supply. */
function hasDataPrototype(value: object): boolean {
  const prototype = Reflect.getPrototypeOf(value);
  return (
    prototype !== null &&
    typeof Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value !== 'function'
  );
}
