import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, sep } from 'node:path';

const MAX_LINKS = 40;
const SEPARATOR = sep === '/' ? '/' : /[\\/]/;

/**
 * Resolves an absolute path as the operating system would, although its last segments need not
 * exist. It reads one segment at a time, because a write to a dangling link creates the link's target.
 *
 * @throws An error with a `code`, such as `ELOOP`, if the path cannot be resolved.
 */
export function resolveRealPath(path: string): string {
  const remaining: string[] = [];
  const missing: string[] = [];
  let resolved = '';
  let linkCount = 0;
  const pushSegments = (target: string): void => {
    const { root } = parse(target);
    if (isAbsolute(target)) resolved = root;
    remaining.push(...target.slice(root.length).split(SEPARATOR).reverse());
  };

  pushSegments(path);
  for (let segment = remaining.pop(); segment !== undefined; segment = remaining.pop()) {
    if (segment === '' || segment === '.') continue;
    if (segment === '..') {
      if (missing.pop() === undefined) resolved = dirname(resolved);
      continue;
    }
    const next = join(resolved, segment);
    const entry = missing.length === 0 ? lstatSync(next, { throwIfNoEntry: false }) : undefined;
    if (!entry) missing.push(segment);
    else if (!entry.isSymbolicLink()) resolved = next;
    else if (++linkCount <= MAX_LINKS) pushSegments(requireUtf8(readlinkSync(next)));
    else throw Object.assign(new Error('Too many symbolic links.'), { code: 'ELOOP' });
  }
  // On a case-insensitive file system, this gives the stored case.
  return join(requireUtf8(realpathSync.native(resolved)), missing.join(sep));
}

/** A name that is not UTF-8 decodes to a string that names another file. */
function requireUtf8(name: string): string {
  if (!name.includes('\ufffd')) return name;
  throw Object.assign(new Error('A file name is not UTF-8.'), { code: 'EILSEQ' });
}
