import type { AgentState } from '../run/agent-state.ts';
import type { Json } from '../values/json.ts';
import type { FactClaim } from './claim.ts';

/**
 * What a stage remembers of a run or of a conversation. It changes only by facts, which are plain
 * data. A run's memory is saved whole at a pause, so it must be plain data too. A conversation's
 * is rebuilt from its stored facts, so it may be any index.
 */
export interface Memory<Value, Fact> {
  readonly stage: string;
  readonly scope: 'run' | 'conversation';
  /** Stored with the data. Facts of another version count as forgotten; such a run is not resumed. */
  readonly version: number;
  create(): Value;
  apply(value: Value, fact: Fact): void;
  /** Some of the conversation's facts are lost. */
  forget?(value: Value): void;
}

export function recall<Value>(memory: Memory<Value, never>, state: Readonly<AgentState>): Value {
  return (state.memory[memory.scope][memory.stage] ??= memory.create()) as Value;
}

/** A claim that applies `fact` to `memory` if the call is admitted. */
export function remember<Fact extends Json>(memory: Memory<unknown, Fact>, fact: Fact): FactClaim {
  return { stage: memory.stage, scope: memory.scope, fact };
}
