import type { Options } from 'tsup';

/** How every published package is built: ESM and CJS, with source maps. `scripts/build-declarations.ts` adds the types. */
export function library(overrides: Options = {}): Options {
  return {
    entry: ['src/index.ts'],
    format: ['esm', 'cjs'],
    target: 'node26',
    tsconfig: '../../tsconfig.base.json',
    sourcemap: true,
    clean: true,
    removeNodeProtocol: false,
    ...overrides,
  };
}

/**
 * Lets several entries share one copy of each module. `treeshake` makes Rollup write the CommonJS
 * chunks, which keeps class fields as they are.
 */
export const SHARED_CHUNKS: Options = { splitting: true, treeshake: true };
