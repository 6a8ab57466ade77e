export { fitThreshold, getSemanticScore } from '../calibrate/fit-threshold.ts';
export { outcomeOf, type Outcome } from './outcome.ts';
export { readTraces } from './read-traces.ts';
export { Replayer, type ReplayOptions, type StepDecision } from './replayer.ts';
export { Summary, type Refusals } from './summary.ts';
export type { CallStep, Step, Trace } from './trace.ts';
