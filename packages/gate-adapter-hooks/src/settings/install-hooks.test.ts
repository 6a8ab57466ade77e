import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { installHooks, uninstallHooks } from './install-hooks.ts';

const HOOK = { command: 'gate hook codex', timeoutSeconds: 30 };

it.each([
  ['{ "model": ', 'must hold a JSON object'],
  ['// A comment.\n{}', 'InvalidCommentToken on line 1'],
  ['{\n"model": "a",\n}', 'on line 3'],
  ['{ "hooks": {}, "hooks": {} }', 'the key "hooks" twice'],
  ['{ "hooksConfig": { "disabled": ["gate"] } }', 'disables hooks'],
  ['[]', 'must hold a JSON object'],
  ['{ "hooks": [] }', '"hooks" must be an object'],
  ['{ "hooks": { "PostToolUse": {} } }', '"hooks.PostToolUse" must be an array'],
  ['{ "disableAllHooks": true }', 'disables hooks'],
  ['{ "hooksConfig": { "enabled": false } }', 'disables hooks'],
])('leaves the settings %s unchanged', async (text, message) => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, 'hooks.json');
  writeFileSync(file, text);
  await expect(installHooks('codex', file, HOOK)).rejects.toThrow(message);
  expect(readFileSync(file, 'utf8')).toBe(text);
});

it("replaces an earlier installation, and keeps a user's hook in the same group", async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, '.codex', 'hooks.json');
  expect(await uninstallHooks(file)).toBe(false);
  await installHooks('codex', file, { ...HOOK, command: 'earlier' });
  await installHooks('codex', file, HOOK);
  const settings = JSON.parse(readFileSync(file, 'utf8'));
  expect(JSON.stringify(settings)).not.toContain('earlier');

  settings.hooks.PreToolUse[0].hooks.unshift({ command: 'lint' });
  writeFileSync(file, JSON.stringify(settings));
  expect(await uninstallHooks(file)).toBe(true);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({
    hooks: { PreToolUse: [{ hooks: [{ command: 'lint' }] }] },
  });
});

it.each([
  ['codex', ''],
  ['codex', '\uFEFF'],
  ['claude-code', '\uFEFF{\r\n\t"model": "café"\r\n}\r\n'],
  ['gemini', '// Only a comment.'],
])('installs for %s in the file %j', async (clientName, text) => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, 'settings.json');
  writeFileSync(file, text);
  await installHooks(clientName, file, HOOK);
  const installed = readFileSync(file, 'utf8');
  expect(JSON.parse(installed.replace(/^\/\/.*/, ''))).toHaveProperty('hooks');
  expect(installed.includes('café')).toBe(text.includes('café'));
  expect(/(?<!\r)\n/.test(installed)).toBe(!text.includes('\r'));
});

it('leaves a UTF-16 file unchanged', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, 'settings.json');
  writeFileSync(file, '\uFEFF{}', 'utf16le');
  await expect(installHooks('codex', file, HOOK)).rejects.toThrow('must be UTF-8');
  expect(readFileSync(file, 'utf16le')).toBe('\uFEFF{}');
});

it.each([
  ['minified', (settings) => JSON.stringify(settings)],
  ['on one line', (settings) => JSON.stringify(settings, undefined, 1).replaceAll(/\n */g, '')],
  ['indented', (settings) => JSON.stringify(settings, undefined, 4)],
])(
  "reinstalls and uninstalls after a user's hooks in a file that was saved %s",
  async (_title, format) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
    const file = join(directory.path, 'hooks.json');
    const readSettings = () => JSON.parse(readFileSync(file, 'utf8'));
    const original = { hooks: { PreToolUse: [{ hooks: [{ command: 'lint' }] }] }, model: 'a' };
    writeFileSync(file, format(original));
    await installHooks('codex', file, HOOK);
    const installed = readSettings();

    writeFileSync(file, format(installed));
    await installHooks('codex', file, HOOK);
    expect(readSettings()).toEqual(installed);
    writeFileSync(file, format(installed));
    await uninstallHooks(file);
    expect(readSettings()).toEqual(original);
  },
);

it("keeps the user's comments beside the hooks that it removes", async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, 'settings.json');
  const hooks = '{ "BeforeTool": [{ "hooks": [{ "command": "a # gate hook" }] }] }';
  for (const members of [
    `"model": "a", // First.\n// Second.\n"hooks": ${hooks}`,
    `// First.\n"hooks": ${hooks},\n// Second.\n"model": "a"`,
  ]) {
    writeFileSync(file, `{\n${members}\n}\n`);
    await uninstallHooks(file);
    const text = readFileSync(file, 'utf8');
    expect(text.match(/\/\/.*/g)).toEqual(['// First.', '// Second.']);
    expect(JSON.parse(text.replaceAll(/\/\/.*/g, ''))).toEqual({ model: 'a' });
  }
});

it("restores a file's text when it uninstalls", async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-hooks-'));
  const file = join(directory.path, 'settings.json');
  const text = '{\n  // A comment.\n  "model": "a"\n}\n';
  writeFileSync(file, text);
  await installHooks('gemini', file, HOOK);
  await uninstallHooks(file);
  expect(readFileSync(file, 'utf8')).toBe(text);
});
