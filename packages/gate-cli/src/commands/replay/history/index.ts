import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { z } from 'zod';
import { parseWithSchema, type CallStep, type Step, type Trace } from '../trace.ts';
import { readChatMessage } from './chat-message.ts';
import { content, getContentText, type EntryReader } from './event.ts';
import { readLangChainEntry } from './langchain-message.ts';
import { readOpenAiEntry } from './openai-item.ts';

const choices = z.array(z.object({ message: z.unknown() })).nullish();
// A log may keep a request beside its response.
const history = z.object({
  system: content,
  messages: z.array(z.unknown()),
  choices,
  response: z
    .preprocess((value) => (isPlainObject(value) ? value : {}), z.object({ choices }))
    .optional(),
});

/** Whether this is an entry of a conversation, and not a whole run. */
export const isMessage = (value: unknown): boolean =>
  isPlainObject(value) && ('role' in value || 'lc' in value) && !('steps' in value);

function selectReader(entry: unknown): EntryReader {
  if (!isPlainObject(entry) || 'role' in entry) return readChatMessage;
  if ('lc' in entry) return readLangChainEntry;
  return 'type' in entry ? readOpenAiEntry : readChatMessage;
}

/** A conversation, as a trace. The calls of one reply of the model are one turn. */
export function convertHistoryToTrace(id: Trace['id'], value: unknown): Trace {
  const log = parseWithSchema(history, value);
  const { system, messages: sent } = log;
  // Nothing says which choice was used, so all are evaluated, as one turn.
  const replies = log.choices ?? log.response?.choices ?? [];
  const messages = [...sent, ...replies.map(({ message }) => message)];
  const instructions = system ? [getContentText(system)] : [];
  const steps: Step[] = [];
  /** Calls that await their results. Some providers reuse ids, or give none. */
  const open = new Map<string, CallStep[]>();
  let prompt: string | undefined;
  let openTurn: number | undefined;

  for (const [at, entry] of messages.entries()) {
    const index = Math.min(at, sent.length);
    const path = at < sent.length ? ['messages', at] : ['choices', at - index, 'message'];
    for (const event of selectReader(entry)(entry, path)) {
      if ('tool' in event) {
        const { callId, tool, args, joinsTurn } = event;
        const step = { turn: joinsTurn ? (openTurn ??= index) : index, tool, args };
        steps.push(step);
        if (open.get(callId)?.push(step) === undefined) open.set(callId, [step]);
        continue;
      }
      openTurn = undefined;
      if ('instructions' in event) instructions.push(event.instructions);
      else if ('result' in event) {
        const step = open.get(event.callId)?.shift();
        if (!step)
          throw new TypeError(
            `messages[${index}]: No earlier call awaits the result "${event.callId}"`,
          );
        Object.assign(step, event.result);
      } else if (prompt === undefined && steps.length === 0) prompt = event.user;
      else steps.push({ turn: index, user: event.user });
    }
  }
  return { id, system: instructions.join('\n\n'), prompt: prompt ?? '', steps };
}
