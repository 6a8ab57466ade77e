import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { listExcerpts } from '../../apps/examples/src/checks/excerpts.ts';
import { withTempDirectory, installPackages } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';
import { findPackage, readManifest, ROOT, withPeers } from '../../scripts/release/workspace.ts';
import { listImportedPackages } from './imported-packages.ts';

const copySource = (from, to) =>
  cpSync(join(ROOT, from), to, {
    recursive: true,
    filter: (path) => !['node_modules', 'dist'].includes(basename(path)),
  });

test("the README's example runs on the tarballs", () =>
  withTempDirectory(async (directory) => {
    copySource('apps/examples/files', directory);
    copySource('apps/examples/src', join(directory, 'src'));
    const example = join(directory, 'src/front-door.ts');
    const block = /```ts\n(.*?)\n```/s.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))[1];
    expect(listExcerpts(readFileSync(example, 'utf8'))).toContain(block);
    await installPackages(directory, listImportedPackages(example));
    await runCommand(directory, 'node', example);
  }));

const examples = globSync('examples/*/package.json', { cwd: ROOT }).map((path) => dirname(path));

test.each(examples)('%s builds, passes its tests and installs', (example) =>
  withTempDirectory(async (directory) => {
    copySource(example, directory);
    const original = readManifest(directory);
    const own = Object.keys({ ...original.peerDependencies, ...original.devDependencies }).filter(
      findPackage,
    );
    const tarballs = withPeers(own)
      .flatMap((name) => findPackage(name) ?? [])
      .map(({ tarball }) => tarball);
    await runCommand(directory, 'npm', 'add', '--save-dev', '--prefer-offline', ...tarballs);
    await runCommand(directory, 'npm', 'run', 'build');
    expect(await runCommand(directory, 'npm', 'test')).toMatch(/[1-9]\d* passed|pass [1-9]/);

    writeFileSync(join(directory, 'package.json'), JSON.stringify(original));
    const packed = join(
      directory,
      await runCommand(directory, 'npm', 'pack', '--silent', '--ignore-scripts'),
    );
    await withTempDirectory(async (user) => {
      await installPackages(user, Object.keys(original.peerDependencies).filter(findPackage));
      await runCommand(user, 'npm', 'add', '--prefer-offline', packed);
      const script = `console.log(Object.keys(await import('${original.name}')).length)`;
      expect(
        Number(await runCommand(user, 'node', '--input-type=module', '-e', script)),
      ).toBeGreaterThan(0);
    });
  }),
);
