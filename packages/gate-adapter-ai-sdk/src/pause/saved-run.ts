import type { Json } from '@guarded-agents/gate-core';
import { AdapterError, parseSavedState } from '@guarded-agents/gate-enforcement';
import { parse, stringify } from 'devalue';
import type { ModelMessage } from 'ai';

export interface PausedCall {
  /** The tool's name in the policy. */
  readonly toolName: string;
  readonly callId: string;
  readonly input: unknown;
}

/** The adapter's part of a paused run. JSON would lose a parsed `Date` or a file's bytes. */
export interface SavedRun {
  readonly messages: ModelMessage[];
  readonly calls: readonly PausedCall[];
  /** Set if `asAgent` started the run. */
  readonly isChat?: boolean;
}

const FORMAT = { adapterName: 'AI SDK', requiredKey: 'data', version: 1 } as const;

/** @throws AdapterError if `saved` holds a value that cannot be serialized. */
export function encodeSavedRun(saved: SavedRun): Json {
  const encodeBytes = (value: unknown): unknown =>
    value instanceof Uint8Array && [Buffer.from(value).toString('base64')];
  try {
    return { version: FORMAT.version, data: stringify(saved, { Bytes: encodeBytes }) };
  } catch (cause) {
    throw new AdapterError(
      'Cannot pause the run: its messages or arguments hold a value that cannot be serialized. See `error.cause`.',
      { cause },
    );
  }
}

/** @throws AdapterError if another adapter or format version saved the run. */
export function decodeSavedRun(stored: Json): SavedRun {
  const { data } = parseSavedState<{ data: string }>(stored, FORMAT);
  return parse(data, { Bytes: ([text]: [string]) => Buffer.from(text, 'base64') }) as SavedRun;
}
