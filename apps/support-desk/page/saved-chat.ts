import type { UIMessage } from 'ai';

const STORAGE_KEY = 'support-desk/chat';

export interface SavedChat {
  readonly id: string;
  readonly messages: UIMessage[];
}

export const createChat = (): SavedChat => ({ id: crypto.randomUUID(), messages: [] });

/** The chat outlives its tab, since a manager may answer much later. */
export function loadChat(): SavedChat {
  return (
    (JSON.parse(localStorage.getItem(STORAGE_KEY) ?? 'null') as SavedChat | null) ?? createChat()
  );
}

export function saveChat(chat: SavedChat): void {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(chat));
}
