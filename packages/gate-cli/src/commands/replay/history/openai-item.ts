import { readOpenAiItem } from '@guarded-agents/gate-enforcement/internal';
import { z } from 'zod';
import { parseWithSchema } from '../trace.ts';
import { toToolEvents, type EntryReader } from './event.ts';

// The SDK's own texts for a completed handoff, and for a handler that threw.
const TRANSFER_MESSAGE = /^\{"assistant":"(?:[^"\\]|\\.){0,200}"\}$/;
const ERROR_PREFIX = 'An error occurred while running the tool.';

const args = z.record(z.string(), z.unknown());
const item = z.discriminatedUnion(
  'type',
  [
    z.object({
      type: z.literal('function_call'),
      callId: z.string(),
      name: z.string().min(1),
      namespace: z.string().optional(),
      arguments: z.string(),
    }),
    z.object({
      type: z.enum(['function_call_result', 'shell_call_output', 'apply_patch_call_output']),
      callId: z.string(),
      output: z.unknown().optional(),
    }),
    z.object({ type: z.literal('shell_call'), callId: z.string(), action: args }),
    z.object({ type: z.literal('apply_patch_call'), callId: z.string(), operation: args }),
    z.object({ type: z.literal('reasoning') }),
  ],
  'Only messages, reasoning, and function, shell and patch calls are read. Write the run as a trace',
);

/** An item of the OpenAI Agents SDK's history that is not a message. */
export const readOpenAiEntry: EntryReader = (value, path) => {
  const entry = parseWithSchema(item, value, path);
  if (entry.type === 'shell_call')
    return [{ callId: entry.callId, tool: 'shell', args: entry.action, joinsTurn: true }];
  if (entry.type === 'apply_patch_call')
    return [{ callId: entry.callId, tool: 'apply_patch', args: entry.operation, joinsTurn: true }];
  return toToolEvents(readOpenAiItem(entry)).map((event) => {
    if ('tool' in event) return { ...event, joinsTurn: true };
    if (!('result' in event && 'output' in event.result)) return event;
    const output = String(event.result.output);
    if (output.startsWith(ERROR_PREFIX)) return { ...event, result: { error: output } };
    return TRANSFER_MESSAGE.test(output)
      ? { ...event, result: { output, isHandoff: true } }
      : event;
  });
};
