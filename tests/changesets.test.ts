import { cpSync, globSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inc } from 'semver';
import { expect, test } from 'vitest';
import { withTempDirectory } from '../scripts/release/project.ts';
import { runCommand } from '../scripts/release/run.ts';
import {
  isAdapter,
  findPackage,
  packages,
  readManifest,
  ROOT,
} from '../scripts/release/workspace.ts';

const core = findPackage('@guarded-agents/gate-core');
const adapters = packages.filter(isAdapter);
const FILES = [
  '{.,packages/*,apps/*}/package.json',
  'pnpm-workspace.yaml',
  '.changeset/config.json',
];

/** The new versions, after one changeset is applied to a scratch copy of the workspace. */
function applyChangeset({ name }, bump) {
  return withTempDirectory(async (copy) => {
    for (const file of globSync(FILES, { cwd: ROOT })) cpSync(join(ROOT, file), join(copy, file));
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    writeFileSync(
      join(copy, '.changeset/change.md'),
      `---\n'${name}': ${bump}\n---\n\nA change.\n`,
    );
    await runCommand(copy, join(ROOT, 'node_modules/.bin/changeset'), 'version');
    const versions = packages.flatMap(({ id, version }) => {
      const after = readManifest(join(copy, 'packages', id)).version;
      return after === version ? [] : [[id, after]];
    });
    return Object.fromEntries(versions);
  });
}

test.each(adapters)('a changeset for $id bumps it alone', async (adapter) => {
  expect(await applyChangeset(adapter, 'minor')).toEqual({
    [adapter.id]: inc(adapter.version, 'minor'),
  });
});

test('a minor release of core bumps nothing else', async () => {
  expect(await applyChangeset(core, 'minor')).toEqual({ 'gate-core': inc(core.version, 'minor') });
});

test('a major release of core bumps every adapter, since it leaves their range', async () => {
  const bumped = Object.keys(await applyChangeset(core, 'major'));
  expect(bumped).toEqual(expect.arrayContaining(adapters.map(({ id }) => id)));
});
