import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { ModelCall, ModelReply, ModelRequest } from './driver.ts';

export const FINAL_TEXT = 'All done.';

/** A call for the model to make. A string is sent as it is, and anything else as JSON. */
export function createCall(name: string, args: object | string = { text: 'hello' }): ModelCall {
  const id = `call_${randomUUID().replaceAll('-', '')}`;
  return { id, name, arguments: typeof args === 'string' ? args : JSON.stringify(args) };
}

/** One reply each: a call, or several in parallel. */
export type Replies = readonly (ModelCall | readonly ModelCall[])[];

/** The model's part in one turn. It goes by the history alone, so a resumed run carries on. */
export class Script {
  readonly requests: ModelRequest[] = [];
  readonly #replies: readonly (readonly ModelCall[])[];

  constructor(replies: Replies) {
    this.#replies = replies.map((reply) => [reply].flat());
  }

  answer(request: ModelRequest): ModelReply {
    assert.ok(this.requests.push(request) <= 50, 'The model is asked again and again.');
    const made = new Set([...request.callIds, ...request.results.map(({ callId }) => callId)]);
    const calls = this.#replies.find((reply) => !reply.some(({ id }) => made.has(id)));
    return calls ? { calls, text: '' } : { calls: [], text: FINAL_TEXT };
  }

  /** The one result that the model's latest request held for a call. */
  getResultText({ id, name }: ModelCall): string {
    const results = this.requests.at(-1)?.results.filter(({ callId }) => callId === id) ?? [];
    assert.equal(results.length, 1, `The model got ${results.length} results for "${name}".`);
    return results[0]?.text ?? '';
  }
}
