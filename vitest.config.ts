import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { testEnvironment } from './scripts/test-environment.ts';
import { totalsReporter } from './scripts/totals-reporter.ts';

/** Tests that depend on PostgreSQL, a browser or other processes, and the conformance kit. */
const SYSTEM_TESTS = [
  'packages/{gate-cli,gate-store}/src/**/*.test.ts',
  'packages/*/src/**/*.system.test.ts',
  'packages/*/src/conformance.test.ts',
  'apps/*/src/**/*.test.ts',
  'tests/**/*.test.ts',
];

export default defineConfig({
  // Workspace packages resolve to their source, so a test needs no build.
  ssr: { resolve: { conditions: ['gate-source', 'node'] } },
  test: {
    exclude: ['**/node_modules/**', 'tests/release/**'],
    reporters: ['default', totalsReporter],
    // Many tests wait for a timer or a child process, so one more worker keeps every core busy.
    maxWorkers: availableParallelism() + 1,
    // These only detect a hang. On two busy cores, one start of `gate` can take several seconds.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    env: testEnvironment,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['packages/*/src/**/*.test.ts'],
          exclude: SYSTEM_TESTS,
          typecheck: {
            enabled: true,
            include: ['{packages,apps}/*/src/**/*.test-d.ts'],
            tsconfig: 'tsconfig.type-tests.json',
            // `npm run typecheck` reports those, and shared test code needs no annotations.
            ignoreSourceErrors: true,
          },
        },
      },
      { extends: true, test: { name: 'system', include: SYSTEM_TESTS } },
    ],
  },
});
