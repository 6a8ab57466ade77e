import { catchMaybeAsync } from '@guarded-agents/gate-core/internal';

/** Invokes a listener without awaiting it. A failure only emits a process warning. */
export function invokeListener(label: string, call: () => unknown): void {
  queueMicrotask(
    () => void catchMaybeAsync(call, (error) => emitWarning(`${label} failed.`, error)),
  );
}

export function emitWarning(message: string, cause: unknown): void {
  const detail = cause instanceof Error ? cause.message : undefined;
  process.emitWarning(message, { type: 'GateWarning', detail });
}
