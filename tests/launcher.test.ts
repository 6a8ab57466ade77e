import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROGRAMS, ensureProgram } from '../scripts/launcher/programs.mjs';
import { requireNode } from '../scripts/launcher/toolchain.mjs';

const program = {
  name: 'Tool',
  variable: 'GATE_TEST_TOOL',
  commands: ['tool'],
  conda: 'tool',
  debian: 'tool',
};
let directory;

function writeScript(path, body = '') {
  const file = join(directory, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

// PATH holds only this test's scripts, so no real installer can run.
beforeEach(() => {
  directory = realpathSync(mkdtempSync(join(tmpdir(), 'gate-launcher-')));
  vi.stubEnv('PATH', join(directory, 'bin'));
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(directory, { recursive: true });
});

test.each(['9.11.2', '24.16.0', '26.0.9'])('Node %s is refused by name', (version) => {
  expect(() => requireNode(version, '>=26.1')).toThrow(`26.1 or later, and this is ${version}`);
});

test.each(['26.1.0', '26.15.1', '100.0.0'])('Node %s is accepted', (version) => {
  expect(() => requireNode(version, '>=26.1')).not.toThrow();
});

test('a program comes from its variable, else PATH, else its default locations', () => {
  const withDirectories = { ...program, directories: () => [join(directory, 'usual')] };
  const usual = writeScript('usual/tool');
  expect(ensureProgram(withDirectories, directory)).toBe(usual);
  const onPath = writeScript('bin/tool');
  expect(ensureProgram(withDirectories, directory)).toBe(onPath);
  vi.stubEnv('GATE_TEST_TOOL', usual);
  expect(ensureProgram(withDirectories, directory)).toBe(usual);
  vi.stubEnv('GATE_TEST_TOOL', join(directory, 'typo'));
  expect(() => ensureProgram(withDirectories, directory)).toThrow(
    /GATE_TEST_TOOL is .*typo, which is absent/,
  );
});

test("PostgreSQL's directory is that of the server, not of a link to it", () => {
  vi.stubEnv('GATE_TEST_POSTGRES_BIN', '');
  mkdirSync(join(directory, 'bin'));
  symlinkSync(writeScript('server/postgres'), join(directory, 'bin/postgres'));
  expect(ensureProgram(PROGRAMS.postgres, directory)).toBe(join(directory, 'server'));
});

test('a missing program is installed from conda-forge, once', () => {
  writeScript('bin/micromamba', `/bin/mkdir -p "$4/bin" && /bin/cp "$0" "$4/bin/tool"`);
  expect(ensureProgram(program, directory)).toBe(join(directory, 'tool/bin/tool'));
  writeScript('bin/micromamba', 'exit 1');
  expect(ensureProgram(program, directory)).toBe(join(directory, 'tool/bin/tool'));
});

test("only root installs Debian's package, and anyone else is told what to do", () => {
  writeScript('bin/apt-get', `[ "$1" = update ] || /bin/cp "$0" "${directory}/bin/tool"`);
  const user = vi.spyOn(process, 'getuid').mockReturnValue(1000);
  expect(() => ensureProgram(program, directory)).toThrow(
    /apt-get install tool.*set GATE_TEST_TOOL/,
  );
  user.mockReturnValue(0);
  expect(ensureProgram(program, directory)).toBe(join(directory, 'bin/tool'));
});
