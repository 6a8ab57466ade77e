// Checks the types of the current directory's consumers as a user's compiler would, and emits them.
// `skipLibCheck` skips the frameworks' declarations. It would skip GATE's too, so each of those
// is checked as a copy that has the extension of a source file.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../../scripts/release/run.ts';
import { ROOT } from '../../scripts/release/workspace.ts';

const GATE_DECLARATION = /\/@guarded-agents\/[^/]+\/dist\/[^/]+\.d\.c?ts$/;
// A declaration file may rename a destructured parameter, and only its copy gets this error.
const UNUSED_RENAMING = 'TS2842';
const COMMON_OPTIONS = '--strict --skipLibCheck --target es2025 --lib esnext --types node';

async function checkTypes(args: string): Promise<void> {
  const runCompiler = (...more: string[]) =>
    runCommand(
      process.cwd(),
      join(ROOT, 'node_modules/.bin/tsc'),
      ...`${COMMON_OPTIONS} ${args}`.split(' '),
      '--typeRoots',
      join(ROOT, 'node_modules/@types'),
      ...more,
    );
  const files = (await runCompiler('--listFilesOnly')).split('\n');
  const copies = files
    .filter((file) => GATE_DECLARATION.test(file))
    .map((file) => {
      const copy = file.replace(/\.d\.(c?ts)$/, '-copy.$1');
      copyFileSync(file, copy);
      return copy;
    });
  if (copies.length === 0) throw new Error(`tsc ${args} loaded none of GATE's declarations.`);
  await runCompiler(...copies).catch((error: Error) => {
    const codes = error.message.match(/(?<=error )TS\d+/g);
    if (!codes?.every((code) => code === UNUSED_RENAMING)) throw error;
  });
}

await checkTypes('--module nodenext consumer.mts consumer.cts');
await checkTypes('--module esnext --moduleResolution bundler --noEmit consumer.mts');
