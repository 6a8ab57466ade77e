import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCommand } from './run.ts';
import { findPackage, packages, readManifest, ROOT, withPeers } from './workspace.ts';

/** Runs `work` in an empty directory outside the checkout. */
export async function withTempDirectory<T>(
  work: (directory: string) => T | Promise<T>,
): Promise<T> {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'gate-release-')));
  try {
    return await work(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

export interface InstallOptions {
  client?: 'npm' | 'pnpm';
  /** A repository with `dist/` branches, to install from in place of the tarballs. */
  repository?: string;
  /** Versions of outside packages. Any other gets the one that the workspace is tested with. */
  versions?: Record<string, string>;
}

/** Installs packages and their required peers as a user would, in one command. */
export async function installPackages(
  directory: string,
  names: string[],
  { client = 'npm', repository, versions = {} }: InstallOptions = {},
): Promise<void> {
  const specs = withPeers(names).map((name) => {
    const own = findPackage(name);
    if (!own) return `${name}@${versions[name] ?? getTestedVersion(name)}`;
    return repository ? `git+${pathToFileURL(repository).href}#dist/${own.id}` : own.tarball;
  });
  const manifest = join(directory, 'package.json');
  if (!existsSync(manifest)) writeFileSync(manifest, '{ "private": true, "type": "module" }');
  await runCommand(directory, client, 'add', '--prefer-offline', '--ignore-scripts', ...specs);
}

function getTestedVersion(name: string): string {
  const installed = [
    ...packages.map(({ directory }) => directory),
    join(ROOT, 'apps/examples'),
    ROOT,
  ]
    .map((directory) => join(directory, 'node_modules', name))
    .find((directory) => existsSync(directory));
  if (!installed) throw new Error(`No package of the workspace depends on "${name}".`);
  return readManifest(installed).version;
}
