/** One value for the whole process, however many copies of this package are loaded. */
export function getSharedGlobal<T>(name: string, create: () => T): T {
  const globals = globalThis as Record<symbol, unknown>;
  return (globals[Symbol.for(`guarded-agents.${name}`)] ??= create()) as T;
}
