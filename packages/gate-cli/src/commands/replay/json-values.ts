import { resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { openInputStream } from '../../inputs/input-stream.ts';
import { createTextDecoder } from '../../inputs/text-decoder.ts';

const MAX_VALUE_CHARACTERS = 64_000_000;
const NEWLINE = 0x0a;
const TOO_LONG = `It is longer than ${MAX_VALUE_CHARACTERS.toLocaleString('en')} characters`;
const NOT_TEXT =
  'It is not UTF-8, or UTF-16 with a byte-order mark. If it is gzipped, end its name in .gz';

/** A parse error, with its line or the first line of the list that contains it. */
export class LineError extends Error {
  readonly location: string;

  constructor(line: number, cause: unknown, index?: number) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
    this.location = `${index === undefined ? '' : `item ${index + 1} of the list at `}line ${line}`;
  }
}

/** The values of a JSON Lines file, or the one value of an indented JSON file. It may be gzipped. */
export async function* readJsonValues(
  file: string,
  signal?: AbortSignal,
): AsyncGenerator<{ value: unknown; line: number }> {
  let isFirst = true;
  let document: { text: string; line: number } | undefined;
  for await (const { text, line } of readLines(file, signal)) {
    if (document) {
      document.text += `\n${text}`;
      if (document.text.length > MAX_VALUE_CHARACTERS) throw new LineError(document.line, TOO_LONG);
    } else if (isFirst && /^\s*(?:\[\s*\{|[[{])\s*$/.test(text)) document = { text, line };
    else if (text.trim() !== '') {
      isFirst = false;
      yield parseJsonValue(text, line);
    }
  }
  if (document) yield parseJsonValue(document.text, document.line);
}

function parseJsonValue(text: string, line: number): { value: unknown; line: number } {
  try {
    return { value: JSON.parse(text.trim()), line };
  } catch (error) {
    throw new LineError(line, `It is not JSON: ${(error as Error).message}`);
  }
}

// Not `readline`, which also breaks at the separators that a JSON string may hold.
async function* readLines(
  file: string,
  signal?: AbortSignal,
): AsyncGenerator<{ text: string; line: number }> {
  const bytes = openInputStream(resolve(file), signal);
  const chunks: AsyncIterable<Buffer> = file.endsWith('.gz')
    ? pipeline(bytes, createGunzip(), () => undefined)
    : bytes;
  let decoder: ReturnType<typeof createTextDecoder> | undefined;
  let [text, line] = ['', 1];
  const decodeChunk = (chunk?: Buffer): string => {
    try {
      return decoder?.decode(chunk, { stream: chunk !== undefined }) ?? '';
    } catch {
      throw new LineError(line, NOT_TEXT);
    }
  };
  for await (const chunk of chunks) {
    decoder ??= createTextDecoder(chunk);
    // Line by line, so that a bad byte is reported where it is.
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
      // In UTF-16 that byte may be half of any character, so the decoded text decides.
      const [head, ...rest] = decodeChunk(chunk.subarray(start, end)).split('\n');
      text += head;
      start = end;
      if (text.length > MAX_VALUE_CHARACTERS) throw new LineError(line, TOO_LONG);
      for (const next of rest) {
        yield { text, line: line++ };
        text = next;
      }
    }
  }
  yield { text: text + decodeChunk(), line };
}
