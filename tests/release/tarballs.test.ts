import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { API, createApiListings } from '../../scripts/release/api-listing.ts';
import { withTempDirectory } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';
import { listEntryPoints, packages, ROOT } from '../../scripts/release/workspace.ts';

const runTool = (name, ...args) => runCommand(ROOT, join(ROOT, 'node_modules/.bin', name), ...args);

describe.each(packages)('$id', (found) => {
  test('passes publint', () => runTool('publint', 'run', found.tarball, '--strict'));

  test('passes arethetypeswrong', () =>
    runTool('attw', found.tarball, '--profile=node16', '--no-definitely-typed'));

  test('ships its README, licence and source maps, and nothing of the workspace', () =>
    withTempDirectory(async (directory) => {
      await runCommand(directory, 'tar', '-xzf', found.tarball, '--strip-components=1');
      const readPackedFile = (file) => readFileSync(join(directory, file), 'utf8');
      expect(readPackedFile('README.md')).toContain(found.id);
      expect(readPackedFile('LICENSE')).toBe(readFileSync(join(ROOT, 'LICENSE'), 'utf8'));
      expect(readPackedFile('package.json')).not.toMatch(/gate-source|workspace:|catalog:/);
      expect(globSync('**/*.test*', { cwd: directory })).toEqual([]);

      const modules = globSync('dist/*.{js,cjs}', { cwd: directory });
      expect(modules.length).toBeGreaterThanOrEqual(Math.max(1, 2 * listEntryPoints(found).length));
      for (const module of modules) {
        // A chunk that only re-exports has a map with no sources.
        const { sources, sourcesContent = [] } = JSON.parse(readPackedFile(`${module}.map`));
        expect(sourcesContent).toHaveLength(sources.length);
      }
    }));

  test('has its size in docs/installing.md (npm run sizes)', () => {
    const page = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');
    expect(page).toMatch(new RegExp(`^\\| \`${found.id}\` .* MB`, 'm'));
  });
});

test('api/ lists the public API as it is built (npm run api)', () => {
  const committed = readdirSync(API).map((file) => [file, readFileSync(join(API, file), 'utf8')]);
  expect(createApiListings()).toEqual(Object.fromEntries(committed));
});
