export { compareTimings, computeMedian, type CompareOptions, type Operation } from './compare.ts';
export type { Limit, Row, Suite, SuiteOptions } from './row.ts';
