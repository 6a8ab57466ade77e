import { basename } from 'node:path';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { UsageError } from '../../program/usage-error.ts';
import { isMessage, convertHistoryToTrace } from './history/index.ts';
import { readJsonValues, LineError } from './json-values.ts';
import { parseTrace, type Trace } from './trace.ts';

/** The traces and conversations in these files, one at a time. An error names its file and line. */
export async function* readTraces(
  files: readonly string[],
  signal?: AbortSignal,
): AsyncGenerator<Trace> {
  for (const file of files) {
    try {
      yield* readTraceFile(file, signal);
    } catch (cause) {
      const location = cause instanceof LineError ? `${file}, ${cause.location}` : file;
      throw new UsageError(`${location}: ${(cause as Error).message}`, { cause });
    }
  }
}

async function* readTraceFile(file: string, signal?: AbortSignal): AsyncGenerator<Trace> {
  const toTrace = (value: unknown, line: number, index?: number): Trace => {
    const name = `${basename(file)}:${line}${index === undefined ? '' : `:${index}`}`;
    try {
      if (Array.isArray(value)) return convertHistoryToTrace(name, { messages: value });
      if (!isPlainObject(value) || 'steps' in value || !('messages' in value))
        return parseTrace(value);
      return convertHistoryToTrace(
        typeof value.id === 'string' || typeof value.id === 'number' ? value.id : name,
        value,
      );
    } catch (error) {
      throw new LineError(line, error, index);
    }
  };
  // A file with a message on each line is one conversation.
  let unwrapped: { messages: unknown[]; line: number } | undefined;
  for await (const { value, line } of readJsonValues(file, signal)) {
    if (isMessage(value)) (unwrapped ??= { messages: [], line }).messages.push(value);
    else if (!Array.isArray(value) || value.some(isMessage)) yield toTrace(value, line);
    else for (const [index, item] of value.entries()) yield toTrace(item, line, index);
  }
  if (unwrapped) yield toTrace(unwrapped.messages, unwrapped.line);
}
