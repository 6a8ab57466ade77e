// The readers in this directory import no framework, so that `gate replay` shares them with the adapters.
import type { TranscriptItem } from '../state/transcript.ts';

/** A transcript item, or a tool call. `input` is what the model sent: JSON text or a parsed value. */
export type HistoryItem =
  TranscriptItem | { role: 'call'; callId: string; toolName: string; input: unknown };
