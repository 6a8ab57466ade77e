import { hash } from 'node:crypto';
import { mkdirSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { getUserStorePath } from '../../inputs/user-store-path.ts';
import {
  formatHookOptions,
  getGateArguments,
  resolveStoreUrl,
  type HookValues,
} from './hook-options.ts';

/** The variables that GATE, Node.js and the PostgreSQL driver read. */
const USED_VARIABLES =
  /^(?:(?:GATE_|XDG_STATE_|NODE_|PG|SSL_|OPENSSL_|LD_|LC_).*|HOME|USER|LANG|TZ|TMPDIR|.*_(?:PROXY|proxy))$/;
/** The variables that a shell or a client sets for each event or session. */
const VOLATILE_VARIABLES =
  /^(?:_|PWD|OLDPWD|SHLVL|TRACEPARENT|TRACESTATE|(?:CLAUDE|CODEX|GEMINI)_(?!API_KEY$).*)$/;

/** How a daemon is started. Hooks share a daemon only if all of it is equal. */
export interface DaemonIdentity {
  readonly socketName: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
}

export function computeDaemonIdentity(options: HookValues): DaemonIdentity {
  // A plug-in may read any variable.
  const isPassed = (name: string): boolean =>
    options.plugin.length > 0 ? !VOLATILE_VARIABLES.test(name) : USED_VARIABLES.test(name);
  const store = options.store ?? (process.env.GATE_STORE || getUserStorePath('hooks.db'));
  const names = Object.keys(process.env).filter(isPassed).sort();
  const env = {
    ...Object.fromEntries(names.map((name) => [name, process.env[name]])),
    // A store's URL may have a password, and other users can read a process's arguments.
    GATE_STORE: resolveStoreUrl(store),
  };
  const optionArgs = formatHookOptions({ ...options, store: undefined, queue: false });
  const args = [...getGateArguments(), 'hook', 'daemon', ...optionArgs];
  // Machines may share a home directory.
  const digest = hash('sha256', JSON.stringify([hostname(), process.execPath, args, env]));
  const socketName = `${digest.slice(0, 32)}.sock`;
  return { socketName, args: [...args, socketName], env };
}

/**
 * Makes the directory of the sockets the working directory, since a socket's path is limited to
 * about 100 bytes. It is beside the store, where the agent may not write, and so is not in `/tmp`.
 *
 * @throws Error if the directory cannot be created, or another user owns it or can access it.
 */
export function enterSocketDirectory(): void {
  const directory = getUserStorePath('hook-sockets');
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    process.chdir(directory);
  } catch (cause) {
    throw new Error(
      `The socket directory ${directory} cannot be created or entered (${(cause as NodeJS.ErrnoException).code}). Set XDG_STATE_HOME to a writable directory.`,
      { cause },
    );
  }
  const { uid, mode } = statSync('.');
  if (uid !== process.geteuid?.() || (mode & 0o077) !== 0)
    throw new Error(
      `${directory} must belong to this user and have mode 700; it has the owner ${uid} and mode ${(mode & 0o777).toString(8)}.`,
    );
}
