import type { RunStreamEvent, StreamedRunResult } from '@openai/agents-core';
import type { AnyAgent } from '../sdk-types.ts';
import { sdk, type Build } from './builds.ts';

export type AnyStream = StreamedRunResult<unknown, AnyAgent>;

interface StreamProducer {
  _addItem(event: RunStreamEvent): void;
  _done(): void;
  _raiseError(error: unknown, options: { preserveQueuedItems: boolean }): void;
  _getAbortSignal(): AbortSignal | undefined;
}

export function assertStreamMethods({ StreamedRunResult }: Build['core']): void {
  sdk.assertMethods(StreamedRunResult.prototype, 'StreamedRunResult', [
    '_addItem',
    '_done',
    '_raiseError',
    '_getAbortSignal',
  ]);
}

/**
 * Takes over the producer side of `stream`, which then stays open until `close` or `raise`.
 * @param onEvent Receives the SDK's events, and passes them on with `emit`.
 */
export function controlStream(stream: AnyStream, onEvent: (event: RunStreamEvent) => void) {
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const producer = stream as unknown as StreamProducer;
  const control = {
    /** Settles when the SDK's loop ends. */
    loopEnded: promise,
    /** Aborts when the consumer cancels the stream. */
    signal: producer._getAbortSignal(),
    emit: producer._addItem.bind(producer),
    close: producer._done.bind(producer),
    raise: producer._raiseError.bind(producer),
  };
  Object.assign(stream, { _addItem: onEvent, _done: resolve, _raiseError: reject });
  // The loop may have ended already.
  stream.completed.then(resolve, reject);
  return control;
}
