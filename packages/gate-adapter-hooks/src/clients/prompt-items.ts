import type { TranscriptItem } from '@guarded-agents/gate-enforcement';

export function createPromptItem(text: string, isFromUser: boolean): TranscriptItem {
  return isFromUser
    ? { role: 'user', text }
    : { role: 'outsider', text, origin: 'a prompt that the user did not type' };
}
