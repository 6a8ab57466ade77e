import { useLayoutEffect, useRef } from 'preact/hooks';

/** Characters closer together than this belong to one text. */
const TYPING_TIMEOUT_MS = 1500;

interface InboxKeyboardOptions {
  /** The open request. */
  readonly requestId: string | undefined;
  /** The links that J and K follow. */
  readonly links: Readonly<Record<'j' | 'k', string | undefined>>;
  readonly appendToNote: (requestId: string, text: string) => void;
}

/** Consecutive characters, and the request that was open at the first of them. */
interface KeySequence {
  readonly requestId: string | undefined;
  readonly link: string;
  /** The J and K presses so far, which may turn out to be the start of a word. */
  shortcutText: string;
  isProse: boolean;
  lastKeyAt: number;
}

export const getNoteElementId = (requestId: string): string => `note-${requestId}`;

function focusNote(requestId: string | undefined): void {
  if (requestId) document.getElementById(getNoteElementId(requestId))?.focus();
}

/**
 * Handles characters that are typed outside a form field. J and K navigate, N focuses the note, and
 * any other text goes to the note. No character focuses or activates an answer button.
 */
export function useInboxKeyboard({ requestId, links, appendToNote }: InboxKeyboardOptions): void {
  const sequenceRef = useRef<KeySequence>(undefined);
  useLayoutEffect(() => {
    function handleKeyDown(event: KeyboardEvent): void {
      const { key, timeStamp } = event;
      const target = event.target as Element;
      if (!/^.$/u.test(key) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (timeStamp - (sequenceRef.current?.lastKeyAt ?? -Infinity) > TYPING_TIMEOUT_MS)
        sequenceRef.current = undefined;
      // Outside a text, Space keeps its default action, such as scrolling.
      if (key === ' ' && !sequenceRef.current) return;
      const sequence = (sequenceRef.current ??= {
        requestId,
        link: location.hash,
        shortcutText: '',
        isProse: false,
        lastKeyAt: timeStamp,
      });
      sequence.lastKeyAt = timeStamp;
      if (target.matches('input, textarea, select')) {
        sequence.isProse = true;
        return;
      }

      event.preventDefault();
      const shortcut = sequence.isProse ? undefined : key.toLowerCase();
      if (shortcut === 'j' || shortcut === 'k') {
        sequence.shortcutText += key;
        if (links[shortcut]) location.assign(links[shortcut]);
      } else if (shortcut === 'n') {
        sequenceRef.current = undefined;
        focusNote(requestId);
      } else if (sequence.requestId) {
        // The J of "just" was not a shortcut, so its navigation is undone.
        if (sequence.shortcutText) location.replace(sequence.link);
        appendToNote(sequence.requestId, sequence.shortcutText + key);
        focusNote(sequence.requestId);
        sequence.shortcutText = '';
        sequence.isProse = true;
      } else sequence.isProse = true;
    }
    // A click is a new action, so text that follows it belongs to the request that is then open.
    const endSequence = (): void => void (sequenceRef.current = undefined);
    document.addEventListener('keydown', handleKeyDown);
    document.addEventListener('click', endSequence);
    return () => {
      document.removeEventListener('keydown', handleKeyDown);
      document.removeEventListener('click', endSequence);
    };
  });
}
