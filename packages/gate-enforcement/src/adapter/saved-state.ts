import { AdapterError, type Json } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';

/** Identifies the framework state that one adapter passes to `run.save`. */
export interface SavedStateFormat<State> {
  /** As error messages show it, such as `LangChain`. */
  readonly adapterName: string;
  /** A key that the state of no other adapter has. */
  readonly requiredKey: keyof State & string;
  /** The expected value of the state's `version`. Omit it if the state has none. */
  readonly version?: number;
}

/**
 * Checks that the framework state of a paused run has the given format, and returns it.
 *
 * @param saved - The `framework` value that `resumeRun` returned.
 * @param format - The format that the calling adapter writes.
 * @throws AdapterError if another adapter saved the state, or its version differs.
 */
export function parseSavedState<State>(
  saved: Json,
  { adapterName, requiredKey, version }: SavedStateFormat<State>,
): State {
  if (!isPlainObject(saved) || !Object.hasOwn(saved, requiredKey)) {
    throw new AdapterError(
      `The ${adapterName} adapter cannot resume a run that was paused by the adapter of another framework. Resume it with that adapter.`,
    );
  }
  if (saved.version !== version) {
    throw new AdapterError(
      `The run was saved with version ${JSON.stringify(saved.version)} of the ${adapterName} adapter's format; expected version ${version}.`,
    );
  }
  return saved as State;
}
