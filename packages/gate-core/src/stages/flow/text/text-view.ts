import { createLazy } from '../../../values/lazy.ts';

/** The range from `start` up to, and excluding, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A transformed text that maps its ranges back to the original text. */
export interface TextView {
  readonly text: string;
  locate(start: number, end: number): Span;
}

/** The text that a span of the parent view is transformed to. */
export interface Chunk extends Span {
  readonly text: string;
}

/** The span of a match or, if its pattern has the `d` flag, of its last matched group. */
export function getMatchSpan({ 0: match, index, indices }: RegExpExecArray): Span {
  const [start, end] = indices?.findLast(Boolean) ?? [index, index + match.length];
  return { start, end };
}

export const createView = (text: string): TextView => ({
  text,
  locate: (start, end) => ({ start, end }),
});

/** Concatenates `chunks`. A chunk as long as its span maps by character, and any other as a whole. */
export function joinChunks(parent: TextView, chunks: readonly Chunk[]): TextView {
  const text = chunks.map((chunk) => chunk.text).join('');
  const getOffsets = createLazy(() => {
    const offsets = { starts: new Uint32Array(text.length), ends: new Uint32Array(text.length) };
    let index = 0;
    for (const { text: chunkText, start, end } of chunks) {
      const isAligned = chunkText.length === end - start;
      for (let offset = 0; offset < chunkText.length; offset++, index++) {
        offsets.starts[index] = isAligned ? start + offset : start;
        offsets.ends[index] = isAligned ? start + offset + 1 : end;
      }
    }
    return offsets;
  });
  return {
    text,
    locate: (start, end) =>
      parent.locate(getOffsets().starts[start] as number, getOffsets().ends[end - 1] as number),
  };
}

/** As `String.replace`, for a view. It returns `view` itself if nothing changes. */
export function replaceInView(
  view: TextView,
  pattern: RegExp,
  replace: (match: string) => string,
): TextView {
  const text = view.text.replace(pattern, replace);
  if (text === view.text) return view;
  // Most searches find nothing, and so never need the mapping.
  const getMapping = createLazy(() => {
    const chunks: Chunk[] = [];
    let start = 0;
    for (const { 0: match, index } of view.text.matchAll(pattern)) {
      chunks.push({ text: view.text.slice(start, index), start, end: index });
      chunks.push({ text: replace(match), start: index, end: (start = index + match.length) });
    }
    chunks.push({ text: view.text.slice(start), start, end: view.text.length });
    return joinChunks(view, chunks);
  });
  return { text, locate: (start, end) => getMapping().locate(start, end) };
}

/** Replaces each of `spans` in `text`. Spans that overlap or touch are replaced as one. */
export function replaceSpans(
  text: string,
  spans: readonly Span[],
  replace: (match: string) => string,
): string {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((first, second) => first.start - second.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  const parts = merged.map(
    ({ start, end }, index) =>
      text.slice(merged[index - 1]?.end ?? 0, start) + replace(text.slice(start, end)),
  );
  return parts.join('') + text.slice(merged.at(-1)?.end ?? 0);
}
