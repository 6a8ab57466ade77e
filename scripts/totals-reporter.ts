import type { Reporter } from 'vitest/node';

/** Ends a run with one plain line, `N passed, N failed`, which `.ci/run` adds up. */
export const totalsReporter: Reporter = {
  onTestRunEnd(modules, unhandledErrors) {
    const countTests = (state: 'passed' | 'failed' | 'skipped') =>
      modules.flatMap((module) => [...module.children.allTests(state)]).length;
    // A file that fails to load, or in a hook, has no failed test of its own.
    const broken = modules.filter(
      (module) => !module.ok() && module.children.allTests('failed').next().done,
    );
    const failed = countTests('failed') + broken.length + unhandledErrors.length;
    const skipped = countTests('skipped') > 0 ? `, ${countTests('skipped')} skipped` : '';
    console.log(`${countTests('passed')} passed, ${failed} failed${skipped}`);
  },
};
