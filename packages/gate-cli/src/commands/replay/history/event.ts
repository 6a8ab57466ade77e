import { isPlainObject } from '@guarded-agents/gate-core/internal';
import type { HistoryItem } from '@guarded-agents/gate-enforcement';
import { z } from 'zod';

/** What an entry of a conversation says, whichever framework wrote it. */
export type HistoryEvent =
  | { readonly instructions: string }
  | { readonly user: string }
  | {
      readonly callId: string;
      readonly tool: string;
      readonly args: Record<string, unknown>;
      /** Set where each call of a turn is an entry of its own. */
      readonly joinsTurn?: true;
    }
  | {
      readonly callId: string;
      readonly result: { output: unknown; isHandoff?: true } | { error: unknown };
    };

/** Reads one entry. `path` is its location, for error messages. */
export type EntryReader = (entry: unknown, path: PropertyKey[]) => HistoryEvent[];

export const content = z
  .union([
    z.string(),
    z.array(z.looseObject({ type: z.string().optional(), text: z.string().optional() })),
  ])
  .nullish();

export const getContentText = (value: z.infer<typeof content>): string =>
  typeof value === 'string' ? value : (value ?? []).flatMap(({ text }) => text ?? []).join('\n');

/**
 * Converts the calls and results that a shared history reader returned.
 * @param isError Whether the entry reports a failed call.
 */
export function toToolEvents(items: readonly HistoryItem[], isError = false): HistoryEvent[] {
  return items.flatMap((item): HistoryEvent | [] => {
    if (item.role === 'call')
      return { callId: item.callId, tool: item.toolName, args: parseCallArguments(item.input) };
    if (item.role !== 'tool') return [];
    const { callId, output } = item;
    return { callId, result: isError ? { error: output || 'error' } : { output } };
  });
}

// Models sometimes send arguments that are not a JSON object, and a log of them is still valid.
export function parseCallArguments(written: unknown): Record<string, unknown> {
  try {
    const args: unknown =
      typeof written === 'string' ? JSON.parse(written.trim() || '{}') : (written ?? {});
    return isPlainObject(args) ? args : { input: args };
  } catch {
    return { input: written };
  }
}
