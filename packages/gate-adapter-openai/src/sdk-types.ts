import type {
  AgentInputItem,
  FunctionTool,
  Handoff,
  NonStreamRunOptions,
  run,
  RunResult,
  RunState,
  Tool,
} from '@openai/agents-core';

/** Any agent that the SDK can run. */
export type AnyAgent = Parameters<typeof run>[0];
export type AnyTool = AnyAgent['tools'][number];
export type AnyFunctionTool = FunctionTool<unknown, never>;
export type ToolOfType<Type extends Tool['type']> = Extract<Tool, { type: Type }>;
export type AnyState = RunState<unknown, AnyAgent>;
export type AnyResult = RunResult<unknown, AnyAgent>;
export type AnyHandoff = Handoff<unknown, 'text'>;
export type RunInput = string | AgentInputItem[] | AnyState;
export type RunOptions = Omit<NonStreamRunOptions<unknown, AnyAgent>, 'stream'>;
