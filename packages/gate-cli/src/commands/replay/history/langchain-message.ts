import { parseMessages, toTranscriptItems } from '@guarded-agents/gate-enforcement/internal';
import { z } from 'zod';
import { parseWithSchema } from '../trace.ts';
import {
  parseCallArguments,
  content,
  toToolEvents,
  type EntryReader,
  type HistoryEvent,
} from './event.ts';

const toolCall = z.object({
  id: z.string().nullish(),
  name: z.string().min(1),
  args: z.unknown().optional(),
});
const schema = z.object({
  lc: z.literal(1),
  // The path of the message's class, such as langchain_core, messages, AIMessageChunk.
  id: z
    .array(z.string())
    .transform((path) => path.at(-1)?.replace(/Chunk$/, ''))
    .pipe(z.enum(['SystemMessage', 'HumanMessage', 'AIMessage', 'ToolMessage'])),
  kwargs: z.object({
    content,
    tool_calls: z.array(toolCall).optional(),
    tool_call_id: z.string().optional(),
  }),
});

/** A LangChain message, as `JSON.stringify` writes it. */
export const readLangChainEntry: EntryReader = (value, path) => {
  parseWithSchema(schema, value, path);
  return parseMessages([value]).flatMap((message): HistoryEvent[] => {
    const { role, text, calls, isError } = message;
    if (role === 'system') return [{ instructions: text }];
    if (role === 'user') return [{ user: text }];
    if (role === 'tool') return toToolEvents(toTranscriptItems(message), isError);
    return calls.map(({ id, name, args }) => ({
      callId: id ?? '',
      tool: name,
      args: parseCallArguments(args),
    }));
  });
};
