import { computeFingerprint } from '@guarded-agents/gate-core/internal';

/**
 * `message` and `result:CALL_ID` were reported to the stages. A model wrote an `argument`, and the
 * framework makes an `error` from what a tool threw.
 */
type TextKind = 'message' | 'argument' | 'error' | `result:${string}`;

/** The texts whose source a run knows. A paused run keeps them as digests. */
export class KnownTexts {
  readonly #textsByKind = new Map<TextKind, Set<string>>();
  readonly #savedDigests: ReadonlySet<string>;

  constructor(savedDigests: readonly string[] = []) {
    this.#savedDigests = new Set(savedDigests);
  }

  addText(kind: TextKind, text: string): void {
    this.#textsByKind.getOrInsert(kind, new Set()).add(text);
  }

  hasText(kind: TextKind, text: string): boolean {
    return (
      this.#textsByKind.get(kind)?.has(text) === true ||
      (this.#savedDigests.size > 0 && this.#savedDigests.has(computeFingerprint([kind, text])))
    );
  }

  listDigests(): string[] {
    const digests = new Set(this.#savedDigests);
    for (const [kind, texts] of this.#textsByKind)
      for (const text of texts) digests.add(computeFingerprint([kind, text]));
    return [...digests];
  }
}
