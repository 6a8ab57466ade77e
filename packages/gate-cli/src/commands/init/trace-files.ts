import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../program/usage-error.ts';

/** The paths, with each directory replaced by the JSON Lines files in it. */
export async function listTraceFiles(paths: readonly string[]): Promise<string[]> {
  const expandPath = async (path: string): Promise<string[]> => {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => /\.jsonl(?:\.gz)?$/i.test(name));
    if (names.length === 0) throw new UsageError(`There is no .jsonl file in ${path}.`);
    return names.sort().map((name) => join(path, name));
  };
  return (await Promise.all(paths.map(expandPath))).flat();
}
