import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { minVersion } from 'semver';
import { expect, test } from 'vitest';
import { withTempDirectory, installPackages } from '../../scripts/release/project.ts';
import { runCommand } from '../../scripts/release/run.ts';
import {
  isAdapter,
  listExternalPeers,
  packages,
  readManifest,
} from '../../scripts/release/workspace.ts';
import { listImportedPackages } from './imported-packages.ts';

const KIT = 'src/conformance.test.ts';
const adapters = packages.filter(
  (found) => isAdapter(found) && listExternalPeers(found).length > 0,
);

// The scheduled workflow selects the newest releases, also those outside the peer ranges.
const selection = process.env.GATE_PEER_VERSIONS === 'latest' ? 'latest' : 'lowest';

async function resolveVersion(directory: string, name: string, range: string): Promise<string> {
  if (selection === 'lowest') return minVersion(range).version;
  return runCommand(directory, 'npm', 'view', `${name}@latest`, 'version');
}

test.each(adapters)(`$id passes the kit at the ${selection} versions of its peers`, (adapter) =>
  withTempDirectory(async (directory) => {
    const versions: Record<string, string> = {};
    for (const [name, range] of listExternalPeers(adapter))
      versions[name] = await resolveVersion(directory, name, range);
    cpSync(join(adapter.directory, 'src'), join(directory, 'src'), { recursive: true });
    await installPackages(
      directory,
      [...listImportedPackages(join(directory, KIT)), ...Object.keys(versions)],
      {
        versions,
      },
    );
    for (const [name, version] of Object.entries(versions)) {
      expect(readManifest(join(directory, 'node_modules', name)).version).toBe(version);
    }
    const output = await runCommand(
      directory,
      'npx',
      '--no',
      'vitest',
      'run',
      '--reporter=dot',
      '--testTimeout=60000',
      KIT,
    );
    expect(output).toMatch(/Tests +[1-9]\d* passed/);
  }),
);
