import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const RELEASE = join(ROOT, 'release');

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  engines?: { node?: string };
  bin?: Record<string, string>;
  exports?: Record<string, string | { 'gate-source': string; import?: { types: string } }>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export interface Package extends Manifest {
  /** The name without its scope, such as `gate-core`. */
  id: string;
  directory: string;
  tarball: string;
}

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as Manifest;
}

/** Every published package. */
export const packages: Package[] = globSync('packages/*/package.json', { cwd: ROOT })
  .toSorted()
  .map((path) => {
    const directory = join(ROOT, dirname(path));
    const manifest = readManifest(directory);
    const file = `${manifest.name.slice(1).replace('/', '-')}-${manifest.version}.tgz`;
    return { ...manifest, id: basename(directory), directory, tarball: join(RELEASE, file) };
  })
  .filter((found) => !found.private);

export const findPackage = (name: string) => packages.find((found) => found.name === name);

export const isAdapter = ({ id }: Package) => id.startsWith('gate-adapter-');

export function listRequiredPeers({
  peerDependencies = {},
  peerDependenciesMeta,
}: Manifest): string[] {
  return Object.keys(peerDependencies).filter((name) => !peerDependenciesMeta?.[name]?.optional);
}

/** Its peers from outside the workspace, such as frameworks and drivers, with their ranges. */
export function listExternalPeers({ peerDependencies = {} }: Manifest): [string, string][] {
  return Object.entries(peerDependencies).filter(([name]) => !findPackage(name));
}

/** What a user must name to install these: they, and the peers that GATE's packages require. */
export function withPeers(names: string[]): string[] {
  const all = new Set(names);
  for (const name of all) {
    const found = findPackage(name);
    for (const peer of found ? listRequiredPeers(found) : []) all.add(peer);
  }
  return [...all];
}

/** What can be imported from a package, with the source file and the built declarations of each. */
export function listEntryPoints({
  name,
  directory,
  exports = {},
}: Manifest & { directory: string }) {
  return Object.entries(exports).flatMap(([subpath, target]) =>
    typeof target === 'object' && target.import
      ? [
          {
            specifier: name + subpath.slice(1),
            source: target['gate-source'],
            types: join(directory, target.import.types),
          },
        ]
      : [],
  );
}
