import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
// Each run looks for the CommonJS build, and resolving a package's exports is slow.
const commonJsPaths = new Map<string, string>();

/**
 * Returns the prototype of a module's class in the imported build and, if the process has loaded
 * it, in the CommonJS build, whose classes are distinct.
 */
export function listPrototypes(specifier: string, imported: object, className: string): object[] {
  const builds = [
    imported,
    require.cache[commonJsPaths.getOrInsertComputed(specifier, resolvePath)]?.exports,
  ];
  return builds.flatMap((build) => (build as Exports | undefined)?.[className]?.prototype ?? []);
}

/** Returns the path of a module's CommonJS build, or an empty string if there is none. */
export function resolvePath(specifier: string): string {
  try {
    return require.resolve(specifier);
  } catch {
    // A bundle has one build, and no files to resolve.
    return '';
  }
}

type Exports = Record<string, { prototype: object } | undefined>;
