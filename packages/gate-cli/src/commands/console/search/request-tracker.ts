import type { IndexEntry } from './index-segments.ts';
import type { Labels, RuleLabel } from './record-labels.ts';

/** The lower bound of each bucket. */
export const WAIT_BOUNDS_MS = [0, 1, 2, 5, 15, 30, 60, 120, 240, 480, 1440, 2880].map(
  (minutes) => minutes * 60_000,
);

export interface Escalation {
  readonly seq: number;
  /** Whether any answer edited the arguments. Under a quorum, that need not be the last one. */
  isEdited?: boolean;
}

const isShadowLabel = ([, effect]: RuleLabel): boolean =>
  effect === 'wouldAsk' || effect === 'wouldBlock';

/** Joins the records of each request, in the order of the log, where an answer follows its escalation. */
export class RequestTracker {
  /** By request id. */
  readonly #unresolved = new Map<string, Escalation & Pick<IndexEntry, 'at' | 'labels'>>();
  /** By the `seq` of the answer that resolved it. */
  readonly #resolved = new Map<number, Escalation>();
  /** The requests whose shadow findings were counted with their escalation, and its `seq`. */
  readonly #shadowedRequests = new Map<string, number>();

  /** Returns the entry's labels, adjusted for the earlier records of its request. */
  trackEntry(entry: IndexEntry): Labels {
    const { labels, requestId } = entry;
    if (requestId === undefined) return labels;
    if (labels.type === 'decision') return this.#trackDecision(requestId, entry);
    return labels.type === 'answer' ? this.#trackAnswer(requestId, entry) : labels;
  }

  getEscalation(answerSeq: number): Escalation | undefined {
    return this.#resolved.get(answerSeq);
  }

  /** Deletes the state of the records whose `seq` is at most `prunedSeq`. */
  removeThrough(prunedSeq: number): void {
    for (const [requestId, { seq }] of this.#unresolved)
      if (seq <= prunedSeq) this.#unresolved.delete(requestId);
    for (const seq of this.#resolved.keys()) if (seq <= prunedSeq) this.#resolved.delete(seq);
    for (const [requestId, seq] of this.#shadowedRequests)
      if (seq <= prunedSeq) this.#shadowedRequests.delete(requestId);
  }

  #trackDecision(requestId: string, { seq, at, labels }: IndexEntry): Labels {
    const isShadowCounted = this.#shadowedRequests.delete(requestId);
    if (labels.enforced === 'escalate') {
      this.#unresolved.getOrInsert(requestId, { seq, at, labels });
      if (labels.rules.some(isShadowLabel)) this.#shadowedRequests.set(requestId, seq);
    }
    if (!isShadowCounted) return labels;
    return { ...labels, rules: labels.rules.filter((rule) => !isShadowLabel(rule)) };
  }

  #trackAnswer(requestId: string, { seq, at, labels }: IndexEntry): Labels {
    const escalation = this.#unresolved.get(requestId);
    if (!escalation) return labels;
    escalation.isEdited ||= labels.isEdit;
    if (labels.outcome === 'pending') return labels;
    this.#unresolved.delete(requestId);
    this.#resolved.set(seq, { seq: escalation.seq, isEdited: escalation.isEdited });
    const waitMs = Math.max(0, at - escalation.at);
    const isReviewed = labels.outcome === 'approved' || labels.outcome === 'rejected';
    return {
      ...labels,
      rules: escalation.labels.rules
        .filter(([, effect]) => effect === 'asked')
        .map(([rule]) => [rule, 'answered']),
      waitBucket: isReviewed ? WAIT_BOUNDS_MS.findLastIndex((ms) => ms <= waitMs) : undefined,
    };
  }
}
