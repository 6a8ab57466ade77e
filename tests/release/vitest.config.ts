import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { testEnvironment } from '../../scripts/test-environment.ts';
import { totalsReporter } from '../../scripts/totals-reporter.ts';

// These tests check the tarballs in release/, and install their dependencies from the registry.
export default defineConfig({
  test: {
    include: ['tests/release/*.test.ts'],
    reporters: ['verbose', totalsReporter],
    // The work is in child processes, so one file at a time keeps every core busy.
    fileParallelism: false,
    sequence: { concurrent: true },
    maxConcurrency: availableParallelism() + 1,
    testTimeout: 600_000,
    hookTimeout: 120_000,
    env: testEnvironment,
  },
});
