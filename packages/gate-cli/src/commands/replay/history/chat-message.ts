import { z } from 'zod';
import { parseWithSchema } from '../trace.ts';
import { readAiSdkToolPart } from './ai-sdk-part.ts';
import {
  parseCallArguments,
  content,
  getContentText,
  type EntryReader,
  type HistoryEvent,
} from './event.ts';

const functionCall = z.object({ name: z.string().min(1), arguments: z.unknown().optional() });
const toolCall = z
  .object({
    id: z.string().nullish(),
    function: functionCall.optional(),
    custom: z.object({ name: z.string().min(1), input: z.string() }).optional(),
  })
  .refine((call) => call.function ?? call.custom, 'Expected "function" or "custom"');
const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content,
  tool_calls: z.array(toolCall).nullish(),
  tool_call_id: z.string().nullish(),
  function_call: functionCall.nullish(),
});

/** A message with a role: OpenAI's chat format, or the AI SDK's, whose calls are content parts. */
export const readChatMessage: EntryReader = (value, path) => {
  const entry = parseWithSchema(message, value, path);
  const { role, content: body, tool_call_id: callId } = entry;
  if (role === 'system' || role === 'developer') return [{ instructions: getContentText(body) }];

  const toolParts = (Array.isArray(body) ? body : []).flatMap((part, index) =>
    part.type?.includes('tool') ? [readAiSdkToolPart(part, [...path, 'content', index])] : [],
  );
  if (role === 'user') return [{ user: getContentText(body) }];
  if (role === 'assistant') return [...toolParts.flat(), ...listCalls(entry)];
  if (toolParts.length > 0) return toolParts.flat();
  return [{ callId: callId ?? '', result: { output: body ?? '' } }];
};

function listCalls({
  tool_calls: calls,
  function_call: only,
}: z.infer<typeof message>): HistoryEvent[] {
  const all: z.infer<typeof toolCall>[] = calls ?? (only ? [{ function: only }] : []);
  return all.map(({ id, function: call, custom }) => ({
    callId: id ?? '',
    tool: call?.name ?? custom?.name ?? '',
    args: call ? parseCallArguments(call.arguments) : { input: custom?.input },
  }));
}
