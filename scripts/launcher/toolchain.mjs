import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { prependPath, runSetupCommand, SetupError } from './commands.mjs';

const getVersion = (command) =>
  spawnSync(command, ['--version'], { encoding: 'utf8' }).stdout?.trim() ?? '';

/** Throws unless this version is in `engines.node`, which has the form `>=MAJOR.MINOR`. */
export function requireNode(version, range) {
  const oldest = range.replace('>=', '');
  if (version.localeCompare(oldest, 'en', { numeric: true }) < 0)
    throw new SetupError(`GATE needs Node ${oldest} or later, and this is ${version}.`);
}

function ensurePnpm(packageManager, prefix) {
  prependPath(join(prefix, 'bin'));
  if (`pnpm@${getVersion('pnpm')}` === packageManager) return;
  console.error(`Installing ${packageManager} into ${prefix}`);
  runSetupCommand('npm', [
    'install',
    '--global',
    '--prefix',
    prefix,
    '--loglevel=error',
    packageManager,
  ]);
}

/** Puts this Node, pnpm and the workspace's own tools on PATH, installing what is missing. */
export function ensureToolchain(toolchain) {
  const { engines, packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
  requireNode(process.versions.node, engines.node);
  prependPath(dirname(process.execPath));
  ensurePnpm(packageManager, join(toolchain, 'pnpm'));
  runSetupCommand('pnpm', ['install', '--frozen-lockfile'], { CI: 'true' });
  prependPath(join(process.cwd(), 'node_modules/.bin'));
}
