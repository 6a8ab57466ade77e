import type { AgentState, FactClaim, Memory, Stage, StoredFact } from '@guarded-agents/gate-core';
import { leases, observingStages, seenItems } from './engine-memories.ts';

/** Distinguishes a stage's run facts from its conversation facts, which may share a journal. */
export const RUN_PREFIX = 'run:';

const getStoredName = ({ scope, stage }: Pick<FactClaim, 'scope' | 'stage'>): string =>
  scope === 'run' ? RUN_PREFIX + stage : stage;

/** The memories of a policy's stages. It converts claims to stored facts, and applies those. */
export class Memories {
  /** False when no stage remembers anything beyond a run. */
  tracksConversations = false;
  readonly #byStoredName = new Map<string, Memory<unknown, unknown>>();

  constructor(stages: readonly Stage[]) {
    this.addStages(stages);
  }

  /** Those of earlier policies stay, so that open sessions and replicas remain valid. */
  addStages(stages: readonly Stage[]): void {
    const memories = stages.flatMap((stage) => stage.memories ?? []);
    this.tracksConversations ||= memories.some((memory) => memory.scope === 'conversation');
    for (const memory of [...memories, seenItems, leases, observingStages])
      this.#byStoredName.set(getStoredName(memory), memory as Memory<unknown, unknown>);
  }

  addMemories(other: Memories): void {
    for (const [name, memory] of other.#byStoredName) this.#byStoredName.set(name, memory);
  }

  getVersion(scope: FactClaim['scope'], stage: string): number | undefined {
    return this.#byStoredName.get(getStoredName({ scope, stage }))?.version;
  }

  listVersions(): string[] {
    return [...this.#byStoredName].map(([name, { version }]) => `${name}@${version}`);
  }

  toStoredFact(claim: FactClaim): StoredFact {
    const { scope, stage, fact } = claim;
    const version = this.getVersion(scope, stage);
    if (version === undefined)
      throw new TypeError(`The ${stage} stage lists no ${scope} memory in "memories".`);
    return { stage: getStoredName(claim), version, fact };
  }

  /** Skips the fact of a disabled stage. Returns false for a fact of another version. */
  applyFact(values: AgentState['memory'], { stage, version, fact }: StoredFact): boolean {
    const memory = this.#byStoredName.get(stage);
    if (memory?.version !== version) return memory === undefined;
    memory.apply((values[memory.scope][memory.stage] ??= memory.create()), fact);
    return true;
  }

  markForgotten(values: AgentState['memory'], storedName: string): void {
    const memory = this.#byStoredName.get(storedName);
    memory?.forget?.((values[memory.scope][memory.stage] ??= memory.create()));
  }
}
