import { GateTimeoutError } from '@guarded-agents/gate-core';
import type { RunStreamEvent } from '@openai/agents-core';
import { unlockState } from '../compat/run-state.ts';
import { controlStream, type AnyStream } from '../compat/stream-control.ts';
import type { RunInput } from '../sdk-types.ts';
import type { GuardedRun } from './guarded-run.ts';

/**
 * Returns the SDK's own streamed result, which ends only after GATE has finished the run. Every way
 * of reading it therefore sees a block, and `pauseOf` is ready when the stream closes.
 */
export async function streamRun(
  guarded: GuardedRun,
  getInput: () => Promise<RunInput>,
  callerSignal: AbortSignal | undefined,
): Promise<AnyStream> {
  const { run } = guarded;
  // The run's own signal would close the stream as cancelled before a timeout could be raised.
  const hasTimeout = run.signal !== callerSignal;
  const controller = run.controllerAfter(hasTimeout ? callerSignal : undefined);
  const signal = hasTimeout ? controller.signal : callerSignal;
  let stream: AnyStream;
  try {
    stream = await run.withRunTimeout(
      run.enter(async () => guarded.runLoop<AnyStream>(await getInput(), { signal, stream: true })),
    );
  } catch (error) {
    controller.abort(error);
    throw await run.fail(error);
  }

  // The consumer receives approval events only for the interruptions that GATE leaves unresolved.
  const approvalEvents = new Map<string, RunStreamEvent>();
  const onEvent = (event: RunStreamEvent): void => {
    if (event.type !== 'run_item_stream_event' || event.name !== 'tool_approval_requested')
      control.emit(event);
    else approvalEvents.set(JSON.stringify(event.item.rawItem), event);
  };
  const control = controlStream(stream, onEvent);
  // Calls that await approval stop when the consumer cancels the stream.
  guarded.loop.signal = control.signal;

  async function runToEnd(): Promise<void> {
    try {
      await control.loopEnded;
      while (!stream.cancelled && (await guarded.resolveInterruptions(stream))) {
        unlockState(stream.state);
        const next = await run.enter(() =>
          guarded.runLoop<AnyStream>(stream.state, { signal: control.signal, stream: true }),
        );
        for await (const event of next) onEvent(event);
        await next.completed;
        stream.currentTurn = next.currentTurn;
      }
    } catch (error) {
      await guarded.handleFailure(stream, true);
      throw error;
    }
    await guarded.handleResult(stream);
    const open = new Set(stream.interruptions.map(({ rawItem }) => JSON.stringify(rawItem)));
    for (const [key, event] of approvalEvents) if (open.has(key)) control.emit(event);
  }

  const completed = (run.withRunTimeout(runToEnd()) as Promise<void>).then(
    async () => {
      await run.finish();
      control.close();
    },
    async (failure: unknown) => {
      const error = await run.fail(failure);
      control.raise(error, {
        preserveQueuedItems: error === run.block || error instanceof GateTimeoutError,
      });
      controller.abort(error);
      throw error;
    },
  );
  // As in the SDK, a caller may read the error from the stream alone.
  completed.catch(() => undefined);
  return run.attach(
    Object.defineProperty(stream, 'completed', { value: completed, configurable: true }),
  );
}
