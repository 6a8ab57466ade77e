export function emitWarning(message: string, cause?: unknown): void {
  const detail = cause instanceof Error ? cause.message : undefined;
  process.emitWarning(message, { type: 'GateWarning', detail });
}
