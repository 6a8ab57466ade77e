import { AdapterError } from '@guarded-agents/gate-core';
import { getSharedGlobal } from '../shared-global.ts';

type Method = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Runs in place of a patched method. `proceed()` calls the original method with the same receiver
 * and arguments. `leadingArgs` replaces only the first arguments, so that a parameter added by a
 * later release of the framework is still forwarded.
 */
export type MethodInterceptor<Self, Args extends unknown[]> = (
  self: Self,
  args: Args,
  proceed: (leadingArgs?: readonly unknown[], receiver?: Self) => unknown,
) => unknown;

/** Checks and patches the members of one framework package that an adapter depends on. */
export class PatchRegistry {
  readonly #packageName: string;
  readonly #importerUrl: string;
  /** Installed patches by target and method name, shared by all loaded copies of the adapter. */
  readonly #patches: WeakMap<object, Map<string, Method>>;

  /**
   * @param packageName The framework package, such as `@openai/agents-core`.
   * @param importerUrl The adapter's `import.meta.url`, from which the package is resolved.
   */
  constructor(packageName: string, importerUrl: string) {
    this.#packageName = packageName;
    this.#importerUrl = importerUrl;
    this.#patches = getSharedGlobal(`patches/1/${packageName}`, () => new WeakMap());
  }

  /**
   * Creates the error for an installed version that the adapter cannot guard.
   * @param expected What the adapter requires, such as `Agent.getAllTools to be a function`.
   */
  createVersionError(expected: string): AdapterError {
    return new AdapterError(
      `GATE does not support ${this.#packageName} ${this.#readVersion()}: expected ${expected}. Install a version in the adapter's peer dependency range.`,
    );
  }

  /**
   * @param label The name of `target` in the error message.
   * @throws AdapterError if one of `names` is not a method of `target`.
   */
  assertMethods(target: object | undefined, label: string, names: readonly string[]): void {
    const missing = names.find((name) => typeof Reflect.get(target ?? {}, name) !== 'function');
    if (missing) throw this.createVersionError(`${label}.${missing} to be a function`);
  }

  /**
   * Installs `interceptor` around `target[name]`, once per process.
   * @param target A prototype or an instance. The method may be inherited.
   * @param options `reapply` patches the method again if other code has replaced it. The
   * replacement may call the earlier patch, so `interceptor` must then be idempotent.
   * @throws AdapterError if the method is missing or cannot be redefined.
   */
  patchMethod<Args extends unknown[], Self = object>(
    target: object,
    name: string,
    interceptor: MethodInterceptor<Self, Args>,
    options: { readonly reapply?: boolean } = {},
  ): void {
    const original = Reflect.get(target, name) as Method;
    const installed = this.#patches.get(target)?.get(name);
    if (installed && (installed === original || !options.reapply)) return;
    const label = target.constructor?.name ?? 'Object';
    this.assertMethods(target, label, [name]);
    const patch: Method = function (...args) {
      const self = this as Self;
      return interceptor(self, args as Args, (leadingArgs = [], receiver = self) =>
        original.call(receiver, ...leadingArgs, ...args.slice(leadingArgs.length)),
      );
    };
    if (!Reflect.defineProperty(target, name, { value: patch, writable: true, configurable: true }))
      throw new AdapterError(
        `Cannot patch ${label}.${name} of ${this.#packageName} ${this.#readVersion()}: the object is frozen or the property is not configurable.`,
      );
    this.#patches.getOrInsertComputed(target, () => new Map()).set(name, patch);
  }

  #readVersion(): string {
    // An import of `node:fs` would also load its streams, at every start.
    const { readFileSync } = process.getBuiltinModule('node:fs');
    const { findPackageJSON } = process.getBuiltinModule('node:module');
    try {
      const path = findPackageJSON(this.#packageName, this.#importerUrl) as string;
      return (JSON.parse(readFileSync(path, 'utf8')) as { version: string }).version;
    } catch {
      // A bundled framework has no package.json to resolve.
      return '(unknown version)';
    }
  }
}
