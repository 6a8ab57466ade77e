import type { CallOutcome, TranscriptItem } from '@guarded-agents/gate-enforcement';

export type HookInput = Readonly<Record<string, unknown>>;

/** The JSON that a client receives. An empty object leaves the decision to the client. */
export type HookOutput = Record<string, unknown>;

/** A tool call under the name and arguments that the policy sees. */
export interface CanonicalCall {
  readonly toolName: string;
  readonly toolArgs: Record<string, unknown>;
}

export interface Denial {
  /** The text that the model receives. */
  readonly reason: string;
  /** Text for the user alone. */
  readonly userMessage?: string;
}

/** `failure` reports a tool's error, and `stop` the end of a turn or a session. */
export type EventType = 'prompt' | 'call' | 'result' | 'failure' | 'stop';

/** One coding client's hook protocol. The `parse` methods throw a TypeError for malformed input. */
export interface HookClient {
  /** By the client's event name. These are the events that are installed. */
  readonly events: Readonly<Record<string, EventType>>;
  parsePrompt(input: HookInput): TranscriptItem[];
  parseCall(input: HookInput, cwd: string): CanonicalCall;
  parseOutcome(input: HookInput): CallOutcome;
  formatDenial(type: EventType, denial: Denial, input: HookInput): HookOutput;
  /** Returns `undefined` if the client cannot ask its user on a hook's behalf. */
  formatQuestion(question: string): HookOutput | undefined;
  /** Returns the prompt that this call makes the client submit later, if any. */
  getScheduledPrompt?(input: HookInput): string | undefined;
  readonly settings: {
    getUserPath(): string;
    readonly projectPath: string;
    /** Otherwise the client ignores the hooks of a file that has a comment. */
    readonly allowsComments?: boolean;
    /** The keys of an installed hook besides `type` and `command`. */
    createHookOptions(timeoutSeconds: number): object;
  };
}
