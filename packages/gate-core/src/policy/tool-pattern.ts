/**
 * Whether a tool's name matches a pattern.
 *
 * @param pattern - A name in which `*` matches any text that has no `/`.
 * @param name - The tool's name.
 */
export function matchesPattern(pattern: string, name: string): boolean {
  if (!pattern.includes('*')) return pattern === name;
  return compareSegments(pattern, name, matchesGlob);
}

/**
 * Whether an entry of `forbiddenTools` matches a tool.
 *
 * @param pattern - The entry. If it has no `/`, it applies under every server.
 * @param name - The tool's name.
 */
export function matchesForbidden(pattern: string, name: string): boolean {
  return matchesPattern(
    pattern,
    pattern.includes('/') ? name : name.slice(name.lastIndexOf('/') + 1),
  );
}

/** Whether some name fits both patterns. */
export function hasPatternOverlap(first: string, second: string): boolean {
  return compareSegments(first, second, (left, right) => {
    if (!left.includes('*')) return matchesGlob(right, left);
    if (!right.includes('*')) return matchesGlob(left, right);
    const [a, b] = [left.split('*'), right.split('*')];
    const [headA = '', headB = '', tailA = '', tailB = ''] = [a[0], b[0], a.at(-1), b.at(-1)];
    return (
      (headA.startsWith(headB) || headB.startsWith(headA)) &&
      (tailA.endsWith(tailB) || tailB.endsWith(tailA))
    );
  });
}

/** A test against a list of patterns, whose cost does not grow with its plain names. */
export function createPatternMatcher(patterns: readonly string[]): (name: string) => boolean {
  const names = new Set(patterns);
  const globs = patterns.filter((pattern) => pattern.includes('*'));
  return (name) => names.has(name) || globs.some((glob) => matchesPattern(glob, name));
}

/** Whether text fits a pattern in which `*` stands for anything. It never backtracks. */
export function matchesGlob(pattern: string, text: string): boolean {
  const [head = '', ...middle] = pattern.split('*');
  const tail = middle.pop();
  if (tail === undefined) return head === text;
  if (!text.startsWith(head) || !text.endsWith(tail)) return false;
  let position = head.length;
  for (const part of middle) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return position <= text.length - tail.length;
}

function compareSegments(
  first: string,
  second: string,
  test: (a: string, b: string) => boolean,
): boolean {
  const [left, right] = [first.split('/'), second.split('/')];
  return (
    left.length === right.length && left.every((part, index) => test(part, right[index] ?? ''))
  );
}
