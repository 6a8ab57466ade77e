import { hash } from 'node:crypto';
import type { Effect, Journal, ToolAction, ToolArgs } from '@guarded-agents/gate-core';
import { digestCredentials, stringifyResult } from '@guarded-agents/gate-core/internal';
import type { Session } from './session.ts';

/** `refused` also covers a call that the framework answered by itself. */
export type CallEnding = 'succeeded' | 'failed' | 'refused';

/** What is stored of a call, so that its result is recognised when it comes back as history. */
type Receipt = {
  callId: string;
  /** Of the result's text. Absent where the framework formats the answer, as for an error. */
  digest?: string;
  ending: CallEnding;
  toolName: string;
  toolArgs: ToolArgs;
  kind?: ToolAction['kind'];
  isEdited?: true;
  effect?: Effect;
  untrusted?: boolean;
};

/** One run's receipts. `previous` is the key of the batch before, so that a gap is detected. */
type DigestBatch = { receipts: Receipt[]; previous?: string };

/** A result in a run's history, and the keys of the batches that may hold its receipt. */
export interface ResultLookup {
  readonly callId: string;
  readonly digest: string | undefined;
  readonly keys: readonly [byDigest: string, byCallId: string];
}

export interface RecognisedResults {
  readonly receipts: Map<ResultLookup, Receipt>;
  /** The history lacks results that the model had read when it wrote the rest. */
  readonly hasGap: boolean;
}

export const computeDigest = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : hash('sha256', text, 'base64url');

/** Recognises the history of a conversation that has no id, by call ids and digests of results. */
export class ResultDigests {
  /** The key of the latest batch of this conversation. */
  latestKey: string | undefined;
  readonly #session: Session;
  readonly #knownKeys = new Set<string>();

  constructor(session: Session, latestKey: string | undefined) {
    this.#session = session;
    this.latestKey = latestKey;
  }

  /** Stores the run's new receipts as one batch, under the first that has a digest. */
  writeBatch(): void {
    const { record, transcript } = this.#session;
    const receipts = record.answers.splice(0).flatMap(({ id = '', ...answer }): Receipt[] => {
      const { toolArgs = {}, kind, notes, isEdited } = record.executions.get(id)?.action ?? {};
      const text = stringifyResult(toolArgs);
      // Without its arguments, a result could not be checked for an echo of them.
      if (text === undefined) return [];
      const storedArgs = JSON.parse(digestCredentials(text)) as ToolArgs;
      return [{ ...answer, toolArgs: storedArgs, kind, isEdited, effect: notes?.effect }];
    });
    const first = receipts.find(({ digest }) => digest !== undefined) ?? receipts[0];
    if (!first) return;
    const ref = this.#session.createRef('receipts', first.callId, first.digest);
    const batch: DigestBatch = { receipts, previous: this.latestKey };
    transcript.storeMarker(ref, stringifyResult(batch) ?? null);
    this.#knownKeys.add((this.latestKey = ref.key));
  }

  createLookup(callId: string, output: unknown): ResultLookup {
    const digest = computeDigest(stringifyResult(output));
    const getKey = (text?: string): string => this.#session.createRef('receipts', callId, text).key;
    return { callId, digest, keys: [getKey(digest), getKey()] };
  }

  recogniseResults(
    lookups: readonly ResultLookup[],
    journals: ReadonlyMap<string, Journal>,
  ): RecognisedResults {
    const candidates = new Map<string, Receipt>();
    const batches = new Map<string, DigestBatch>();
    const findReceipt = ({ callId, digest }: ResultLookup): Receipt | undefined =>
      candidates.get(`${digest} ${callId}`) ?? candidates.get(`undefined ${callId}`);

    // Providers reuse call ids, so a batch is taken by call id alone only if no digest matches.
    for (const keyIndex of [0, 1] as const) {
      for (const lookup of lookups) {
        const key = lookup.keys[keyIndex];
        const text = journals.get(key)?.facts.at(-1)?.fact;
        if (typeof text !== 'string' || findReceipt(lookup)) continue;
        const batch = JSON.parse(text) as DigestBatch;
        batches.set(key, batch);
        for (const receipt of batch.receipts)
          candidates.set(`${receipt.digest} ${receipt.callId}`, receipt);
      }
    }
    const receipts: RecognisedResults['receipts'] = new Map();
    for (const lookup of lookups) {
      const receipt = findReceipt(lookup);
      if (receipt) receipts.set(lookup, receipt);
    }
    for (const key of batches.keys()) this.#knownKeys.add((this.latestKey = key));
    const hasGap =
      new Set(receipts.values()).size < candidates.size ||
      batches.values().some(({ previous }) => previous && !this.#knownKeys.has(previous));
    return { receipts, hasGap };
  }
}
