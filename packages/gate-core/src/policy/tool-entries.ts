import type { ToolEntry } from './policy.ts';
import { matchesPattern } from './tool-pattern.ts';

/** Finds what a policy says about a tool, under its name and under patterns. */
export class ToolEntries<Entry extends object = ToolEntry> {
  readonly #byName: Map<string, Entry>;
  readonly #patterns: [string, Entry][];

  constructor(entries: Readonly<Record<string, Entry>>) {
    this.#byName = new Map(Object.entries(entries).filter(([key]) => !key.includes('*')));
    this.#patterns = Object.entries(entries).filter(([key]) => key.includes('*'));
  }

  /** Every entry that matches, the one under the exact name first. The rules of all apply. */
  all(toolName: string): Entry[] {
    const exact = this.#byName.get(toolName);
    const matching = this.#patterns.filter(([pattern]) => matchesPattern(pattern, toolName));
    return [...(exact ? [exact] : []), ...matching.map(([, entry]) => entry)];
  }

  /** For a key that has one value, such as `effect`: that of the first entry to give it. */
  value<Key extends keyof Entry>(toolName: string, key: Key): Entry[Key] | undefined {
    return this.all(toolName).find((entry) => entry[key] !== undefined)?.[key];
  }
}
