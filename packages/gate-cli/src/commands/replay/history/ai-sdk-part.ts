import { readAiSdkPart } from '@guarded-agents/gate-enforcement/internal';
import { z } from 'zod';
import { parseWithSchema } from '../trace.ts';
import { toToolEvents, type EntryReader } from './event.ts';

const part = z.discriminatedUnion(
  'type',
  [
    z.object({
      type: z.literal('tool-call'),
      toolCallId: z.string(),
      toolName: z.string().min(1),
      input: z.unknown().optional(),
    }),
    z.object({
      type: z.literal('tool-result'),
      toolCallId: z.string(),
      output: z.object({ type: z.string(), value: z.unknown().optional() }),
    }),
    z.object({ type: z.enum(['tool-approval-request', 'tool-approval-response']) }),
  ],
  // To skip such a part would report a history with no calls as one with no refusals.
  'This form of call or result is not read. Write the run as a trace',
);

/** A content part of the AI SDK that concerns a tool. */
export const readAiSdkToolPart: EntryReader = (value, path) => {
  const entry = parseWithSchema(part, value, path);
  const outputType = entry.type === 'tool-result' ? entry.output.type : '';
  // A denied call has no result for the model to read, but it ends the call in a trace.
  if (entry.type === 'tool-result' && outputType === 'execution-denied')
    return [{ callId: entry.toolCallId, result: { error: outputType } }];
  // A provider's own calls are replayed like local ones, so every result has the role `tool`.
  return toToolEvents(readAiSdkPart('tool', entry), outputType.startsWith('error'));
};
