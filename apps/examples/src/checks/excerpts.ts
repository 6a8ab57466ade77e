const REGION_START = /^\s*\/\/ #region\b\s*(.*)$/;
const REGION_END = /^\s*\/\/ #endregion\b/;

/** What the docs may quote from a source file: all of it, and each of its named regions. */
export function listExcerpts(source: string): string[] {
  const whole: string[] = [];
  const open: string[][] = [];
  const regions = new Map<string, string[][]>();
  for (const line of source.split(/\r?\n/)) {
    const name = REGION_START.exec(line)?.[1];
    if (name !== undefined) {
      const part: string[] = [];
      open.push(part);
      regions.set(name, [...(regions.get(name) ?? []), part]);
    } else if (REGION_END.test(line)) open.pop();
    else for (const lines of [whole, ...open]) lines.push(line);
  }
  return [[whole], ...regions.values()].map((parts) => parts.map(removeIndent).join('\n\n'));
}

function removeIndent(lines: string[]): string {
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return lines
    .map((line) => line.slice(indent))
    .join('\n')
    .trim();
}
