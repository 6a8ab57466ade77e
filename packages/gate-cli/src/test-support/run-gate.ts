import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const BIN = fileURLToPath(new URL('../gate.ts', import.meta.url));

/** A directory with these files, for one test, and the real command to run in it. */
export function createProject(files = {}, env = {}) {
  const directory = mkdtempSync(join(tmpdir(), 'gate-cli-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  const resolvePath = (name) => join(directory, name);
  const writeFile = (name, content) => {
    const plain = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(resolvePath(name), plain ? content : JSON.stringify(content));
  };
  for (const [name, content] of Object.entries(files)) writeFile(name, content);

  const options = {
    cwd: directory,
    env: {
      ...process.env,
      GATE_STORE: undefined,
      XDG_STATE_HOME: resolvePath('state'),
      ...env,
    },
  };
  /** A shell's line, for real pipes. Its status is that of any part that fails. */
  const runShell = (line) =>
    spawnSync(
      'bash',
      ['-o', 'pipefail', '-c', `gate() { "$NODE" --conditions=gate-source "$BIN" "$@"; }; ${line}`],
      { cwd: directory, env: { ...options.env, NODE: process.execPath, BIN }, encoding: 'utf8' },
    );
  const startGate = (...args) => {
    const child = spawn(process.execPath, ['--conditions=gate-source', BIN, ...args], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    const printed = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
    const done = new Promise((resolve) =>
      child.on('close', (status) => resolve({ status, ...printed })),
    );
    return { child, printed, done };
  };
  return {
    directory,
    path: resolvePath,
    write: writeFile,
    start: startGate,
    shell: runShell,
    gate: (...args) => startGate(...args).done,
  };
}
