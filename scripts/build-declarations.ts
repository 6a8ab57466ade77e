// Writes the bundled declarations of each entry point of the package in the working directory.
// The native compiler emits them, since tsup would run TypeScript 6, which is several times slower.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'tsup';
import { runCommand } from './release/run.ts';
import { listEntryPoints, readManifest, ROOT } from './release/workspace.ts';

const directory = process.cwd();
const entryPoints = listEntryPoints({ ...readManifest(directory), directory });
// It is inside the package, so that imports in the emitted files resolve to the package's dependencies.
using output = mkdtempDisposableSync(join(directory, '.declarations-'));
const tsconfig = join(output.path, 'tsconfig.json');

writeFileSync(
  tsconfig,
  JSON.stringify({
    extends: join(ROOT, 'tsconfig.base.json'),
    files: entryPoints.map(({ source }) => join(directory, source)),
    compilerOptions: {
      noEmit: false,
      emitDeclarationOnly: true,
      rootDir: directory,
      outDir: output.path,
    },
  }),
);
await runCommand(directory, join(ROOT, 'node_modules/.bin/tsc'), '--project', tsconfig);

const entry = Object.fromEntries(
  entryPoints.map(({ source, types }) => [
    basename(types, '.d.ts'),
    join(output.path, source.replace(/\.ts$/, '.d.ts')),
  ]),
);
await build({
  config: false,
  entry,
  tsconfig,
  format: ['esm', 'cjs'],
  dts: { only: true },
  silent: true,
});
