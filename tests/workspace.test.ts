import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findPackage, packages, ROOT } from '../scripts/release/workspace.ts';

test('the lockfile is tied to no registry', () => {
  expect(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(/\btarball: /);
});

test.each(packages)('$id takes its siblings as peers, so that one copy is loaded', (found) => {
  expect(Object.keys(found.dependencies ?? {}).filter(findPackage)).toEqual([]);
});
