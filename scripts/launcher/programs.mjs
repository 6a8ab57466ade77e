import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findExecutables, getSearchPath, runSetupCommand, SetupError } from './commands.mjs';

/** `/usr/lib/postgresql/17/bin` and similar directories, newest first. */
function listVersionedBinDirectories(parent, prefix = '') {
  return (existsSync(parent) ? readdirSync(parent) : [])
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

/** Each program's `variable` tells the checks where it is. A user may set it beforehand. */
export const PROGRAMS = {
  actionlint: {
    name: 'actionlint',
    variable: 'GATE_TEST_ACTIONLINT',
    commands: ['actionlint'],
    conda: 'actionlint',
  },
  postgres: {
    name: 'PostgreSQL',
    variable: 'GATE_TEST_POSTGRES_BIN',
    commands: ['postgres'],
    directories: () => [
      ...listVersionedBinDirectories('/usr/lib/postgresql'),
      ...listVersionedBinDirectories('/usr', 'pgsql-'),
      ...listVersionedBinDirectories('/opt/homebrew/opt', 'postgresql'),
      '/Applications/Postgres.app/Contents/Versions/latest/bin',
    ],
    locate: (path) => dirname(realpathSync(path)),
    conda: 'postgresql',
    debian: 'postgresql',
  },
  python: {
    name: 'Python',
    variable: 'GATE_TEST_PYTHON',
    commands: ['python3'],
    conda: 'python',
    debian: 'python3',
  },
  pgbouncer: {
    name: 'PgBouncer',
    variable: 'GATE_TEST_PGBOUNCER',
    commands: ['pgbouncer'],
    directories: () => ['/usr/sbin'],
    debian: 'pgbouncer',
  },
  chromium: {
    name: 'Chromium',
    variable: 'GATE_TEST_CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'Chromium', 'Google Chrome'],
    directories: () =>
      ['Chromium', 'Google Chrome'].map((app) => `/Applications/${app}.app/Contents/MacOS`),
    debian: 'chromium',
  },
};

const hasMicromamba = () => findExecutables(['micromamba']).length > 0;

function installFromConda(spec, prefix) {
  console.error(`Installing ${spec} from conda-forge into ${prefix}`);
  runSetupCommand('micromamba', [
    'create',
    '-qy',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    spec,
  ]);
}

function installFromDebian(name) {
  console.error(`Installing Debian's ${name}`);
  runSetupCommand('apt-get', ['update', '-qq']);
  runSetupCommand('apt-get', ['install', '-qqy', '--no-install-recommends', name], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** Finds a program, or else installs it, and returns the value for its variable. */
export function ensureProgram(program, toolchain) {
  const { name, variable, commands, conda, debian, locate = (path) => path } = program;
  const given = process.env[variable];
  if (given && !existsSync(given))
    throw new SetupError(`${variable} is ${given}, which is absent.`);
  if (given) return given;

  const prefix = join(toolchain, commands[0]);
  const findProgram = () =>
    findExecutables(commands, [
      ...getSearchPath(),
      ...(program.directories?.() ?? []),
      join(prefix, 'bin'),
    ])[0];
  const isDebianRoot = process.getuid?.() === 0 && findExecutables(['apt-get']).length > 0;
  if (!findProgram()) {
    if (conda && hasMicromamba()) installFromConda(conda, prefix);
    else if (debian && isDebianRoot) installFromDebian(debian);
  }
  const path = findProgram();
  if (path) return locate(path);
  const sources = [debian && `apt-get install ${debian}`, conda && `conda-forge's ${conda}`];
  throw new SetupError(
    `${name} was not found. Install it (${sources.filter(Boolean).join(', or ')}), or set ${variable}.`,
  );
}
