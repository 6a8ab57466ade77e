import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './run.ts';
import { findPackage, readManifest } from './workspace.ts';

export interface Installed {
  name: string;
  path: string;
}

/** What npm installed in a directory, and the part that its outside dependencies do not account for. */
export async function measureFootprint(
  directory: string,
): Promise<{ all: Installed[]; own: Installed[] }> {
  const queryPackages = async (selector: string) =>
    JSON.parse(await runCommand(directory, 'npm', 'query', selector)) as Installed[];
  const all = await queryPackages(':root *');
  const selectors = Object.keys(readManifest(directory).dependencies ?? {})
    .filter((name) => !findPackage(name))
    .flatMap((name) => [`[name="${name}"]`, `[name="${name}"] *`]);
  const external = selectors.length > 0 ? await queryPackages(selectors.join(', ')) : [];
  return { all, own: all.filter(({ path }) => !external.some((other) => other.path === path)) };
}

export function sumInstalledBytes(installed: Installed[]): number {
  return installed.reduce((sum, { path }) => sum + getDirectorySize(path), 0);
}

function getDirectorySize(directory: string): number {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => name !== 'node_modules')
    .reduce((sum, entry) => {
      const path = join(directory, entry.name);
      return sum + (entry.isDirectory() ? getDirectorySize(path) : statSync(path).size);
    }, 0);
}
