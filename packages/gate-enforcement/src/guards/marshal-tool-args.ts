import type { ToolArgs } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';

const SCHEMA_KEYS = ['schema', 'parameters', 'inputSchema', 'argsSchema', 'args'];
const CONTEXT_KEYS = [
  'signal',
  'abortSignal',
  'callbacks',
  'configurable',
  'runManager',
  'toolCall',
  'toolCallId',
  'runId',
  'context',
  'config',
  'metadata',
];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/**
 * The arguments of a call by name, as the stages see them. `args` is what the tool's method was
 * called with. One mapping is taken as it is, and any other single value becomes `{ input }`.
 * Several are bound to the fields of the tool's schema, or else to `arg0`, `arg1` and so on. A
 * framework's context parameter is dropped, and no key of the model's own is.
 */
export function marshalToolArgs(tool: object | undefined, args: readonly unknown[]): ToolArgs {
  if (args.length === 1 && isPlainObject(args[0])) return args[0];
  const given = dropContext(tool, args);
  if (given.length === 0) return {};
  if (given.length === 1)
    return isMapping(given[0]) ? createFieldView(given[0]) : { input: given[0] };
  const names = getFieldNames(tool);
  return Object.fromEntries(given.map((value, index) => [names?.[index] ?? `arg${index}`, value]));
}

/** Never a copy, which would hide a change that is made while the call waits. */
function createFieldView(mapping: Record<string, unknown>): ToolArgs {
  if (isPlainObject(mapping)) return mapping;
  return new Proxy<ToolArgs>(
    {},
    {
      ownKeys: () => Object.keys(mapping),
      has: (_view, key) => Object.hasOwn(mapping, key),
      get: (_view, key) => (Object.hasOwn(mapping, key) ? mapping[key as string] : undefined),
      getOwnPropertyDescriptor: (_view, key) =>
        Object.hasOwn(mapping, key)
          ? { value: mapping[key as string], enumerable: true, configurable: true }
          : undefined,
    },
  );
}

// A class instance with fields of its own is a mapping too, and a Date or a list is not.
function isMapping(value: unknown): value is Record<string, unknown> {
  return (
    isPlainObject(value) ||
    (Object.prototype.toString.call(value) === '[object Object]' &&
      Object.keys(value as object).length > 0)
  );
}

function dropContext(tool: object | undefined, args: readonly unknown[]): readonly unknown[] {
  if (args.length <= 1) return args;
  const [first] = args;
  const names = getFieldNames(tool);
  if (
    names &&
    isMapping(first) &&
    Object.keys(first).some((key) => names.includes(key)) &&
    args.slice(1).every(isContext)
  )
    return [first];
  let length = args.length;
  // A parameter that the schema names is the model's, whatever it looks like.
  while (length > Math.max(1, names?.length ?? 0) && isContext(args[length - 1])) length--;
  return args.slice(0, length);
}

/** A context holds live objects or a framework's keys, where a model can only supply plain data. */
function isContext(value: unknown): boolean {
  if (value === undefined || typeof value === 'function') return true;
  if (!isPlainObject(value))
    return (
      Object.prototype.toString.call(value) === '[object Object]' || value instanceof AbortSignal
    );
  return Object.keys(value).length === 0 || CONTEXT_KEYS.some((key) => key in value);
}

/** Returns the tool's schema, under any of the usual keys. */
export function findToolSchema(tool: object): unknown {
  return SCHEMA_KEYS.map((key): unknown => Reflect.get(tool, key)).find(isObject);
}

function getFieldNames(tool: object | undefined): string[] | undefined {
  for (const key of SCHEMA_KEYS) {
    const schema: unknown = tool && Reflect.get(tool, key);
    if (Array.isArray(schema)) return schema.map(String);
    if (!isObject(schema)) continue;
    const fields = schema.shape ?? schema.properties ?? (key === 'args' ? schema : undefined);
    if (isObject(fields)) return Object.keys(fields);
  }
  return undefined;
}
