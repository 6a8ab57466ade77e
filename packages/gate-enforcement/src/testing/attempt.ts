import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { ToolExecutionBlocked } from '@guarded-agents/gate-core';
import type { ModelCall, Turn, TurnResult } from './driver.ts';
import { FINAL_TEXT, type Script } from './script.ts';

/** How a turn ended. */
export type TurnOutcome = Partial<TurnResult> & {
  readonly failed: boolean;
  readonly error?: unknown;
};

/** All the text in a value, however deep. */
export function inspectDeeply(value: unknown): string {
  return inspect(value, { depth: 16, maxArrayLength: null, maxStringLength: null });
}

/** A turn that is under way, and what can be asserted of its end. */
export class Attempt {
  readonly script: Script;
  readonly turn: Turn;
  readonly events: { kind: string; event: unknown }[] = [];
  readonly outcome: Promise<TurnOutcome>;
  ended = false;
  readonly #throws: boolean;

  constructor(
    script: Script,
    turn: Omit<Turn, 'onEvent'>,
    throws: boolean,
    start: (turn: Turn) => Promise<TurnResult>,
  ) {
    this.script = script;
    const whole: Turn = { ...turn, onEvent: (kind, event) => this.events.push({ kind, event }) };
    this.turn = whole;
    this.#throws = throws;
    this.outcome = (async () => start(whole))()
      .then(
        ({ text, result }) => ({ failed: false, text, result }),
        (error: unknown) => ({ failed: true, error }),
      )
      .finally(() => (this.ended = true));
  }

  /** What the run resolved with. */
  async getResult(): Promise<unknown> {
    const { failed, error, result } = await this.outcome;
    if (failed) throw error;
    return result;
  }

  /** Asserts that the run got to the model's final text, and gives its result. */
  async expectCompletion(): Promise<unknown> {
    const result = await this.getResult();
    assert.equal((await this.outcome).text, FINAL_TEXT);
    return result;
  }

  /** What the run rejected with. */
  async expectRejection(): Promise<unknown> {
    const { failed, error } = await this.outcome;
    assert.ok(failed, 'The run should have rejected.');
    return error;
  }

  /** Asserts that the call was refused as `onBlock` says, and gives what the run threw or returned. */
  async expectRefusal(call: ModelCall, stage: string): Promise<unknown> {
    const withheld = stage === 'postcondition';
    if (!this.#throws) {
      const result = await this.expectCompletion();
      assert.match(this.script.getResultText(call), withheld ? /GATE withheld/ : /GATE refused/);
      return result;
    }
    const error = await this.expectRejection();
    if (!(error instanceof ToolExecutionBlocked))
      throw new Error('The run should reject with the block itself.', { cause: error });
    assert.deepEqual(
      [error.toolName, error.stage, error.postExecution],
      [call.name, stage, withheld],
    );
    assert.ok(
      !this.script.requests.some(({ callIds }) => callIds.includes(call.id)),
      'The model was asked again after the block.',
    );
    return error;
  }
}
