import { stringifyResult } from '@guarded-agents/gate-core/internal';
import type { TranscriptItem } from '../state/transcript.ts';
import type { HistoryItem } from './history-item.ts';

/** The fields of all part types. Each is read only for a type that has it. */
interface PartFields extends Record<'type' | 'text' | 'toolCallId' | 'toolName', string> {
  readonly input: unknown;
  readonly output: { readonly type: string; readonly value?: unknown };
  readonly providerExecuted?: boolean;
}

/**
 * Converts one content part of an AI SDK message to the text, result or local call that it contains.
 * @param role The role of the message that holds `part`.
 * @param part An element of the message's `content`.
 */
export function readAiSdkPart(role: string, part: { readonly type: string }): HistoryItem[] {
  const { type, text, toolCallId: callId, toolName, input, output, ...rest } = part as PartFields;
  if (type === 'text') return [{ role: role === 'user' ? role : 'assistant', text }];
  if (type === 'tool-call')
    return rest.providerExecuted ? [] : [{ role: 'call', callId, toolName, input }];
  if (/^(reasoning|tool-approval-(request|response))$/.test(type)) return [];
  if (type !== 'tool-result') return [{ role: 'unknown', origin: 'a file in the input' }];
  if (output.type === 'execution-denied') return [];
  if (role === 'tool') return [{ role, callId, output: output.value }];
  // Only a provider's results are part of an assistant message.
  const origin = `the result of ${toolName}`;
  return [
    { role: 'unknown', origin },
    { role: 'outsider', text: stringifyResult(output.value) ?? '', origin },
  ];
}

/** A message in the AI SDK's format, which other frameworks also send to their models. */
export interface AiSdkMessage {
  readonly role: string;
  readonly content: string | readonly { readonly type: string }[];
}

/**
 * Converts AI SDK messages to transcript items, in order.
 * @param messages The model's messages, or the prompt that a provider receives.
 * @param constantInstructions The trusted system texts. Any other is `dynamic-instructions`.
 */
export function readAiSdkMessages(
  messages: readonly AiSdkMessage[],
  constantInstructions: readonly string[] = [],
): TranscriptItem[] {
  return messages.flatMap(({ role, content }): TranscriptItem[] => {
    if (role === 'system') {
      const text = content as string;
      return [
        {
          role: constantInstructions.includes(text) ? 'instructions' : 'dynamic-instructions',
          text,
        },
      ];
    }
    const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    return parts
      .flatMap((part) => readAiSdkPart(role, part))
      .filter((item) => item.role !== 'call');
  });
}
