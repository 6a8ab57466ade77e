import type { GateConfig, RunIdentity } from '@guarded-agents/gate-core';
import type { EnforcementOptions, Pause } from '@guarded-agents/gate-enforcement';
import type { DeskDatabase } from '../desk/database.ts';
import type { DeskTool } from '../desk/tools.ts';
import type { ScriptedTurns } from '../scenarios/script.ts';

/** The framework-independent definition of an agent. */
export interface AgentDefinition {
  readonly instructions: string;
  readonly tools: readonly DeskTool[];
  /** The name of an OpenAI model, or a script. */
  readonly model: string | ScriptedTurns;
  readonly policy: GateConfig;
  readonly options: EnforcementOptions;
  /** For a framework that keeps a paused run's messages itself. */
  readonly database: DeskDatabase;
}

/** The final answer, or what the run waits for. */
export type Reply = string | Pause;

export interface GuardedAgent {
  /** Runs the framework's own loop. */
  ask(message: string, run: RunIdentity): Promise<Reply>;
  resume(runId: string): Promise<Reply>;
  terminate(): Promise<void>;
}

export interface Framework {
  /** For `--framework`. */
  readonly name: string;
  readonly title: string;
  load(): Promise<{ createGuardedAgent: (definition: AgentDefinition) => GuardedAgent }>;
}
