import { rmSync } from 'node:fs';
import { relative } from 'node:path';
import { runCommand } from './release/run.ts';
import { packages, RELEASE, ROOT } from './release/workspace.ts';

rmSync(RELEASE, { recursive: true, force: true });
for (const { directory, tarball } of packages) {
  // pnpm adds the root's LICENSE, and writes the manifest that .pnpmfile.mjs gives it.
  await runCommand(directory, 'pnpm', 'pack', '--out', tarball);
  console.log(relative(ROOT, tarball));
}
