import type { RefusedResult } from '../evaluation/validation-result.ts';
import type { ToolAction } from './tool-action.ts';

/** Something that happened in a run, which a stage may want to remember. */
export type RunEvent =
  /** The model was given text: the user's word, its instructions, or text from anyone else. */
  | {
      readonly type: 'text';
      readonly source: 'user' | 'instructions' | 'dynamic-instructions' | 'outsider';
      readonly text: string;
      readonly origin?: string;
    }
  /** The model has read something that GATE has no record of. `origin` says what. */
  | {
      readonly type: 'unknown';
      readonly origin: string;
      /** Calls may have succeeded that no stage has observed. */
      readonly hasLostCalls?: boolean;
    }
  /** The model is about to get a result, or one chunk of a streamed result. */
  | {
      readonly type: 'output';
      readonly action: ToolAction;
      readonly output: unknown;
      /** The output as text, where that has been worked out already. */
      readonly text?: string;
      /** It vouches for nothing, whatever the policy trusts. */
      readonly untrusted?: boolean;
    }
  /** The model is about to get a tool's error. */
  | { readonly type: 'error'; readonly action: ToolAction; readonly error: unknown }
  | {
      readonly type: 'succeeded';
      readonly action: ToolAction;
      readonly output?: unknown;
      readonly untrusted?: boolean;
    }
  /** A tool handler threw an error or reported a failure. */
  | { readonly type: 'failed'; readonly action: ToolAction }
  | { readonly type: 'refused'; readonly action: ToolAction; readonly result: RefusedResult };
