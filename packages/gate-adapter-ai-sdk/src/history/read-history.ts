import { readAiSdkMessages, type TranscriptItem } from '@guarded-agents/gate-enforcement';
import type { ModelMessage } from 'ai';
import type { CallSettings } from '../runs/call-settings.ts';

type InstructionSettings = Pick<CallSettings, 'instructions' | 'system' | 'providerOptions'>;

export function listInstructions(settings: InstructionSettings): string[] {
  return [
    ...[settings.instructions ?? settings.system ?? []]
      .flat()
      .map((entry) => (typeof entry === 'string' ? entry : entry.content)),
    ...listProviderStrings(settings, ['instructions']),
  ];
}

/**
 * Returns the instructions in `settings`, and the provider-side history that they refer to.
 * @param constantInstructions - Omitted, since a nested agent may be created from tool arguments.
 */
export function readSettings(
  settings: InstructionSettings,
  constantInstructions: readonly string[],
): TranscriptItem[] {
  const texts = listInstructions(settings).filter((text) => !constantInstructions.includes(text));
  const historyKeys = ['previousResponseId', 'previousInteractionId', 'conversation'];
  return [
    ...texts.map((text) => ({ role: 'dynamic-instructions' as const, text })),
    ...listProviderStrings(settings, historyKeys).map((id) => ({ role: 'provider' as const, id })),
  ];
}

/**
 * Returns what `prepareCall` or `prepareStep` added to `original`. It may be retrieved text or a
 * summary of tool results, so it is untrusted whatever its role.
 */
export function readInsertedItems(
  original: readonly ModelMessage[],
  prepared: readonly ModelMessage[],
  constantInstructions: readonly string[],
): TranscriptItem[] {
  const kept = new Set(original);
  const inserted = prepared.filter((message) => !kept.has(message));
  if (inserted.length === 0) return [];
  const texts = new Set(readAiSdkMessages(original).map((item) => 'text' in item && item.text));
  return readAiSdkMessages(inserted, constantInstructions).flatMap((item): TranscriptItem[] => {
    if (item.role === 'instructions') return [];
    if (item.role !== 'user' && item.role !== 'assistant') return [item];
    return texts.has(item.text) ? [] : [{ role: 'user', text: item.text, held: true }];
  });
}

function listProviderStrings({ providerOptions }: InstructionSettings, keys: string[]): string[] {
  return Object.values(providerOptions ?? {})
    .flatMap((options) => keys.map((key) => options?.[key]))
    .filter((value) => typeof value === 'string');
}
