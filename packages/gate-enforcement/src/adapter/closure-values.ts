import type { Runtime, Session } from 'node:inspector';
import { isPlainObject } from '@guarded-agents/gate-core/internal';

// A framework's wrapper, the tool handler, and two levels of helper functions.
const MAX_DEPTH = 4;
const HANDLE_KEY = 'guarded-agents.closure-values';

/** Carries values between this module and the inspector. */
interface Handle {
  target: object;
  boundTarget?: unknown;
  scopes: ArrayLike<{ description: string; object: object }>;
}

/**
 * Finds the objects that functions refer to through their closures, such as the sub-agent that a
 * tool handler invokes. Frameworks keep no other reference to those. It runs none of the functions.
 *
 * @param functions - Where the search starts. Other values are ignored.
 * @param isMatch - Selects among the variables that the functions' source text names, and among
 *   the elements of those that are plain objects, arrays or maps.
 */
export function findClosureValues<T extends object>(
  functions: readonly unknown[],
  isMatch: (value: object) => value is T,
): T[] {
  // This in-process session opens no port.
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  session.connect();
  const visited = new Set<unknown>();
  const matches = new Set<T>();
  try {
    for (let depth = 0, values = functions; depth < MAX_DEPTH; depth++) {
      values = values.flatMap((value) => {
        if (typeof value !== 'function' || visited.has(value)) return [];
        visited.add(value);
        return readCapturedValues(session, value);
      });
      for (const value of values.flatMap((captured) => [captured, ...listElements(captured)]))
        if (typeof value === 'object' && value !== null && isMatch(value)) matches.add(value);
    }
  } finally {
    session.disconnect();
    Reflect.deleteProperty(globalThis, Symbol.for(HANDLE_KEY));
  }
  return [...matches];
}

function listElements(value: unknown): unknown[] {
  if (Array.isArray(value) || value instanceof Map) return [...value.values()];
  if (!isPlainObject(value)) return [];
  // Descriptors, so that no getter runs.
  return Object.values(Object.getOwnPropertyDescriptors(value)).map((own): unknown => own.value);
}

function readCapturedValues(session: Session, target: object): unknown[] {
  // An in-process session answers before `post` returns.
  const post = <Result>(method: string, params: object): Result => {
    let response: { error: Error | null; result?: object } | undefined;
    session.post(method, params, (error, result) => (response = { error, result }));
    if (response?.error) throw response.error;
    return response?.result as Result;
  };
  const handle: Handle = { target, scopes: [] };
  const handleExpression = `globalThis[Symbol.for('${HANDLE_KEY}')]`;
  Reflect.set(globalThis, Symbol.for(HANDLE_KEY), handle);
  const { objectId } = post<Runtime.EvaluateReturnType>('Runtime.evaluate', {
    expression: `${handleExpression}.target`,
  }).result;
  const { internalProperties = [] } = post<Runtime.GetPropertiesReturnType>(
    'Runtime.getProperties',
    { objectId, ownProperties: true },
  );
  // The scopes are passed as objects, since the protocol would serialize every variable of a module.
  post('Runtime.callFunctionOn', {
    objectId,
    functionDeclaration: `(boundTarget, scopes = []) =>
      void Object.assign(${handleExpression}, { boundTarget, scopes })`,
    arguments: ['[[TargetFunction]]', '[[Scopes]]'].map((key) => ({
      objectId: internalProperties.find(({ name }) => name === key)?.value?.objectId,
    })),
  });

  const scopes = Array.from(handle.scopes).filter(({ description }) => description !== 'Global');
  const names = new Set(Function.prototype.toString.call(target).match(/[\p{ID_Continue}$]+/gu));
  const readVariable = (name: string): unknown => {
    // The innermost scope comes first, and its variable shadows any other of that name.
    const scope = scopes.find(({ object }) => Object.hasOwn(object, name));
    return scope && Object.getOwnPropertyDescriptor(scope.object, name)?.value;
  };
  return [handle.boundTarget, ...names.values().map(readVariable)];
}
