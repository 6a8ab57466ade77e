// Runs a root script from a fresh clone. It needs only Node and npm, so it has no dependencies.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';
import { runSetupCommand, SetupError } from './launcher/commands.mjs';
import { PROGRAMS, ensureProgram } from './launcher/programs.mjs';
import { ensureToolchain } from './launcher/toolchain.mjs';

// Each package's build loads the same compiler. A benchmark must not inherit this cache.
const COMPILE_CACHE = fileURLToPath(new URL('../node_modules/.cache/node', import.meta.url));
const BUILD = [
  'env',
  `NODE_COMPILE_CACHE=${COMPILE_CACHE}`,
  'turbo',
  'run',
  'build',
  '--concurrency=100%',
  '--output-logs=errors-only',
];
// An app's page runs in a browser, so it has compiler settings of its own.
const CHECK_PAGES = [
  'sh',
  '-c',
  'for page in apps/*/page; do [ ! -d $page ] || tsc -p $page || exit; done',
];
const PACK = ['node', 'scripts/pack.ts'];

/** The user's arguments go to `command`. */
const TASKS = {
  demo: { command: ['pnpm', '--silent', '--dir', 'apps/support-desk', 'run', 'demo'] },
  gate: { command: ['node', '--conditions=gate-source', 'packages/gate-cli/src/gate.ts'] },
  test: { command: ['vitest', 'run', '--project=unit'] },
  'test:system': {
    programs: ['postgres', 'pgbouncer', 'python', 'chromium'],
    command: ['vitest', 'run', '--project=system'],
  },
  bench: { programs: ['postgres'], before: [BUILD], command: ['node', 'apps/bench/src/main.ts'] },
  build: { command: BUILD },
  pack: { before: [BUILD], command: PACK },
  lint: { command: ['oxlint', '--type-aware', '--deny-warnings'] },
  'lint:workflows': { programs: ['actionlint'], command: ['sh', '-c', '"$GATE_TEST_ACTIONLINT"'] },
  typecheck: { before: [CHECK_PAGES], command: ['tsc'] },
  format: { command: ['prettier', '--write', '--log-level=warn', '.'] },
  'format:check': { command: ['prettier', '--check', '.'] },
  api: { before: [BUILD], command: ['node', 'scripts/write-api.ts'] },
  sizes: { before: [BUILD, PACK], command: ['node', 'scripts/write-sizes.ts'] },
  changeset: { command: ['changeset'] },
  'test:release': {
    before: [BUILD, PACK],
    command: ['vitest', 'run', '--config', 'tests/release/vitest.config.ts'],
  },
  'release:git': { before: [BUILD, PACK], command: ['node', 'scripts/release-git.ts'] },
  'release:npm': { before: [BUILD], command: ['changeset', 'publish'] },
};

/** Returns whether `work` succeeded. A `SetupError` is printed instead of thrown. */
function trySetup(work) {
  try {
    work();
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    return false;
  }
}

const [name, ...args] = process.argv.slice(2);
if (!Object.hasOwn(TASKS, name)) {
  console.error(`Usage: node scripts/launch.mjs ${Object.keys(TASKS).join('|')} [ARGUMENT...]`);
  process.exit(2);
}
const { programs = [], before = [], command } = TASKS[name];
const toolchain = fileURLToPath(new URL('../.toolchain', import.meta.url));
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
process.env.TURBO_TELEMETRY_DISABLED = '1';

const ready = trySetup(() => {
  ensureToolchain(toolchain);
  for (const [program, ...rest] of before) runSetupCommand(program, rest);
});
if (!ready) process.exit(1);
// A missing program fails the checks that need it, and leaves the others to run.
for (const program of programs.map((key) => PROGRAMS[key])) {
  trySetup(() => (process.env[program.variable] = ensureProgram(program, toolchain)));
}

const task = spawn(command[0], [...command.slice(1), ...args], { stdio: 'inherit' });
// A terminal sends Ctrl-C to the task too, so the launcher only waits for it to stop.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => task.kill());
const [status, signal] = await once(task, 'exit');
process.exitCode = status ?? 128 + constants.signals[signal];
