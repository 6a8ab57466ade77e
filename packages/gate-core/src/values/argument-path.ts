/** What a path yields when it leads through something that is not a record of own properties. */
export const UNREADABLE: unique symbol = Symbol.for('guarded-agents.unreadable');

/**
 * A reader for a dotted path such as `address.region`. It gives `undefined` for an absent
 * argument, and `UNREADABLE` where the handler could see a value that the reader cannot check.
 */
export function createArgumentReader(path: string): (toolArgs: unknown) => unknown {
  const [firstKey = '', ...keys] = path.split('.');
  return (toolArgs) => {
    let value = readProperty(toolArgs, firstKey);
    for (const key of keys) if (value !== undefined) value = readProperty(value, key);
    return value;
  };
}

function readProperty(holder: unknown, key: string): unknown {
  if (typeof holder !== 'object' || holder === null) return UNREADABLE;
  if (Object.hasOwn(holder, key)) return (holder as Record<string, unknown>)[key];
  // A handler that copies such an object would inherit whatever `__proto__` holds.
  const inherits =
    Object.hasOwn(holder, '__proto__') || (key in holder && !(key in Object.prototype));
  return inherits || (Array.isArray(holder) && !/^\d+$/.test(key)) ? UNREADABLE : undefined;
}
