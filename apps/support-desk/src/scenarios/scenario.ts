import type { Script } from './script.ts';

/** One run of the guarded agent. A real model gets the message, and ignores the script. */
export interface Scenario {
  /** For `--scene`. */
  readonly name: string;
  readonly title: string;
  /** Set when a call is escalated. With `restart`, the process exits while it waits. */
  readonly needs?: 'approval' | 'restart';
  readonly message: string;
  readonly script: Script;
}
