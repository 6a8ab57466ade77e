import type { ConfigIssue } from '@guarded-agents/gate-core';
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Document,
} from 'yaml';

type Position = Pick<ConfigIssue, 'line' | 'column'>;

// One anchor may serve each of many tools, and an alias bomb still stops here.
const MAX_ALIAS_COUNT = 100_000;

/** Parses YAML, of which JSON is a subset, and keeps the position of each setting. */
export function parsePolicyText(text: string): {
  value: unknown;
  issues: ConfigIssue[];
  locate(this: void, path: ConfigIssue['path'], offset?: number): Position;
} {
  const lineCounter = new LineCounter();
  // YAML takes a lone CR for a line break, and the parser does not.
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter,
    merge: true,
    prettyErrors: false,
  });
  const getPosition = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };
  const issues: ConfigIssue[] = [...document.errors, ...document.warnings].map(
    ({ message, pos }) => ({ path: [], message, ...getPosition(pos[0]) }),
  );
  let value: unknown;
  try {
    if (issues.length === 0) value = document.toJS({ maxAliasCount: MAX_ALIAS_COUNT });
  } catch (error) {
    issues.push({
      path: [],
      message: `${(error as Error).message}. A pattern that starts with * needs quotes.`,
    });
  }
  return {
    value,
    issues,
    locate: (path, offset) =>
      getPosition(
        findOffsetInScalar(text, document.getIn(path, true), offset) ??
          findOffset(document, document.contents, path) ??
          0,
      ),
  };
}

/** Maps an index in a scalar's value to the file, in which it may be quoted, indented or folded. */
function findOffsetInScalar(text: string, node: unknown, offset?: number): number | undefined {
  if (offset === undefined || !isScalar(node) || !node.range) return undefined;
  const [start, end] = node.range;
  const isBlock = node.type?.startsWith('BLOCK');
  let index = isBlock ? text.indexOf('\n', start) : start - Number(node.type === 'PLAIN');
  for (const character of String(node.value)
    .slice(0, offset + 1)
    .replace(/\s/g, '')) {
    index = text.indexOf(character, index + 1);
    if (index < 0 || index >= end) return undefined;
  }
  return index;
}

/** Where the deepest part of `path` that exists is written, through aliases and merge keys. */
function findOffset(
  document: Document,
  start: unknown,
  [key, ...rest]: ConfigIssue['path'],
): number | undefined {
  const node = isAlias(start) ? start.resolve(document) : start;
  if (key === undefined) return undefined;
  if (isSeq(node)) {
    const item = node.items[Number(key)];
    return findOffset(document, item, rest) ?? (isNode(item) ? item.range?.[0] : undefined);
  }
  if (!isMap(node)) return undefined;
  const findPair = (name: string) =>
    node.items.find((pair) => isScalar(pair.key) && (pair.key.source ?? pair.key.value) === name);
  const pair = findPair(String(key));
  if (pair)
    return (
      findOffset(document, pair.value, rest) ?? (isNode(pair.key) ? pair.key.range?.[0] : undefined)
    );
  const merged = findPair('<<')?.value;
  return (isSeq(merged) ? merged.items : [merged])
    .map((source) => findOffset(document, source, [key, ...rest]))
    .find((offset) => offset !== undefined);
}
