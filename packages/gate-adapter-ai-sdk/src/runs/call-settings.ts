import type { MaybePromise } from '@guarded-agents/gate-core';
import { mapMaybeAsync } from '@guarded-agents/gate-core/internal';
import {
  ToolLoopAgent,
  type generateText,
  type ModelMessage,
  type streamText,
  type ToolSet,
} from 'ai';

/** The options of one `generateText` or `streamText`, for any tools. */
export type CallSettings = Partial<
  Parameters<typeof generateText<ToolSet>>[0] &
    Pick<Parameters<typeof streamText<ToolSet>>[0], 'experimental_transform'>
>;

export type AnyAgent = ToolLoopAgent<never, ToolSet>;

export type GuardSettings = (settings: CallSettings) => MaybePromise<CallSettings>;

export function toMessages(prompt: string | readonly ModelMessage[] = []): ModelMessage[] {
  return typeof prompt === 'string' ? [{ role: 'user', content: prompt }] : [...prompt];
}

export function toArray<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? (value as T[]) : [value as T];
}

/** Returns a copy of an agent whose settings pass through `guard` after its own `prepareCall`. */
export function deriveAgent({ settings }: AnyAgent, guard: GuardSettings): AnyAgent {
  const prepareOwnCall = settings.prepareCall as unknown as GuardSettings | undefined;
  const prepareCall: GuardSettings = (call) =>
    mapMaybeAsync(prepareOwnCall?.(call), (prepared) => guard(prepared ?? call));
  return new ToolLoopAgent({ ...settings, prepareCall } as never) as AnyAgent;
}
