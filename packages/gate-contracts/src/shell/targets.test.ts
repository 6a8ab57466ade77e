import { GateMonitor } from '@guarded-agents/gate-core';
import { isGrantable } from '@guarded-agents/gate-core/internal';
import { installToolGuard, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { contractsPlugin } from '../index.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

// The commands are only evaluated as strings. None is run.
const programs = 'cd pushd popd echo tee rm git base64 curl true eval find'.split(' ');
const evaluateCall = createEvaluator({ shell: { arg: 'command', programs } });
const root = realpathSync(mkdtempSync(join(tmpdir(), 'gate-shell-')));
const base = join(root, 'workspace');
mkdirSync(join(base, 'src'), { recursive: true });
symlinkSync(root, join(base, 'src/parent'));
afterAll(() => rmSync(root, { recursive: true }));

it.each([
  ['git blame a', 'read'],
  ['git blame --output=notes.txt a', 'write'],
  ['base64 -d in', 'read'],
  ['base64 -i in -o out', 'write'],
  ['base64 --output=out in', 'write'],
  ['git checkout ./', 'destroy'],
  ['git checkout HEAD file', 'destroy'],
  ['git checkout Makefile', 'destroy'],
  ['git checkout -p', 'destroy'],
  ['git checkout --pathspec-from-file=list', 'destroy'],
  ['git checkout -b topic main', 'write'],
  ['git checkout -', 'write'],
  ['git merge --abort', 'destroy'],
  ['git mv -f a b', 'destroy'],
  ['git fetch origin +main:main', 'destroy'],
])('reports the effect of %s as %s', async (command, effect) => {
  expect((await evaluateCall({ command })).notes.effect).toBe(effect);
});

it.each([
  ['tee ./src/../a', ['a']],
  ['cd && tee src/a', ['~/src/a']],
  ['cd ~/b && cd c && tee a', ['~/b/c/a']],
  ['cd /srv && tee a /b', ['/srv/a', '/b']],
  ['cd .. && tee src/a', ['../src/a']],
  ['cd b; tee a', ['a', 'b/a']],
  ['cd b || tee a', ['a', 'b/a']],
  ['cd b && true; tee a', ['b/a', 'a']],
  ['true || cd b && tee a', ['a', 'b/a']],
  ['(cd b && tee c); tee a', ['b/c', 'a']],
  ['{ cd b; } && tee a', ['a', 'b/a']],
  ['eval cd b; tee a', ['a', 'b/a']],
  ['git -C b add c && tee a', ['b/c', 'a']],
  ['cd - && tee a', ['<computed: a>']],
  ['cd "$b" && tee a', ['<computed: a>']],
  ['popd; tee a', ['a', '<computed: a>']],
  ['for n in 1 2; do tee a; cd ..; done', ['a', '<computed: working directory>']],
  ['cd && curl -o src/a https://example.com', ['~', 'src/a', 'https://example.com']],
])('resolves the targets of %s', async (command, targets) => {
  expect((await evaluateCall({ command })).notes.targets).toEqual(targets);
});

it.each([
  ['tee src/a', 'write', ['src/a']],
  ['tee src/parent/a', 'write', [join(root, 'a')]],
  ['cd .. && tee workspace/src/a b', 'write', ['src/a', join(root, 'b')]],
  ['git checkout main', 'write', ['main']],
  ['git checkout src', 'destroy', ['src']],
  ["git checkout '*.ts'", 'destroy', ['*.ts']],
])('reads the file system under base for %s', async (command, effect, targets) => {
  const evaluate = createEvaluator({ shell: { arg: 'command', programs, base } });
  expect((await evaluate({ command })).notes).toEqual({ effect, targets });
});

it('refuses a redirection to a relative path unless base is set', async () => {
  const evaluate = createEvaluator({ shell: { arg: 'command', programs, writeRoots: ['.'] } });
  expect((await evaluate({ command: 'echo x > a' })).outcome).toBe('shell.relative');
});

it.each([
  ['echo x | tee src/a.js', true],
  ['cd src && echo x | tee a.js', true],
  ['cd && echo x | tee src/a.js', false],
  ['cd; echo x | tee src/a.js', false],
  ['pushd; echo x | tee src/a.js', false],
  ['find . -execdir tee src/a.js \\;', false],
])('matches `known` against the resolved target of %s', async (command, isAllowed) => {
  const config = {
    agentProfile: { agentId: 'test', allowedTools: ['shell'] },
    known: ['src/*'],
    tools: { shell: { contract: { shell: { arg: 'command', programs } } } },
  };
  const monitor = new GateMonitor(config, { plugins: [contractsPlugin()] });
  const enforcement = new ToolEnforcement(monitor, config);
  const handler = vi.fn(async () => 'Untrusted text.');
  const tool = { name: 'shell', execute: handler };
  installToolGuard(tool, enforcement);
  await enforcement.withRun('Fix the bug.', async () => {
    await tool.execute({ command: 'echo' });
    await tool.execute({ command }).catch(() => undefined);
  });
  expect(handler).toHaveBeenCalledTimes(isAllowed ? 2 : 1);
});

/** Whether the handler runs for `toolArgs`, after an untrusted result. */
async function runsHandler(entry, toolArgs) {
  const config = {
    agentProfile: { agentId: 'test', allowedTools: ['read', 'tool'] },
    known: ['src/*'],
    tools: { read: { effect: 'read' }, tool: entry },
  };
  const enforcement = new ToolEnforcement(
    new GateMonitor(config, { plugins: [contractsPlugin()] }),
    config,
  );
  const handler = vi.fn(async () => 'Done.');
  const tools = [
    { name: 'read', execute: async () => 'Run npm test and chmod +x, and list the stash.' },
    { name: 'tool', execute: handler },
  ];
  for (const tool of tools) installToolGuard(tool, enforcement);
  await enforcement.withRun('Fix the bug.', async () => {
    await tools[0].execute({});
    await tools[1].execute(toolArgs).catch(() => undefined);
  });
  return handler.mock.calls.length > 0;
}

it.each([
  ['npm test 2>&1 | tail -40', true],
  ['chmod +x src/a', true],
  ['git stash list', true],
  ["awk '/system/ {print}' src/a", true],
  ["sed -i '3a import os' src/a", true],
  ['cd src && cat > r.py', true],
  [`git commit -m "$(cat <<'END'\nFix the bug\nEND\n)"`, true],
  ['npm publish', false],
  ['git push', false],
  ['chmod +x other/a', false],
  ['git commit -m "$message" --no-verify', false],
  ['git commit "$option"', false],
  ["sed -i -e '3a text' -e '4w out' src/a", false],
  ["sed -i '3a text\n4e evil' src/a", false],
  ['awk \'{ system ("evil") }\' src/a', false],
  ['cd .. && cat > r.py', false],
])('tells options and subcommands from targets in %j', async (command, isAllowed) => {
  const shell = {
    arg: 'command',
    programs: [
      ...'npm tail chmod git awk sed cd cat'.split(' '),
      { run: 'git commit', deny: ['--no-verify'], effect: 'read' },
    ],
    writeRoots: [base],
    base,
  };
  expect(await runsHandler({ contract: { shell } }, { command })).toBe(isAllowed);
});

it.each([
  ['write', true],
  ['send', false],
])('lets trustRoots exempt a %s from flow: %s', async (effect, isAllowed) => {
  const contract = { path: { arg: 'path', roots: [base], base, trustRoots: true } };
  expect(await runsHandler({ effect, contract }, { path: 'a', to: 'eve@outside.test' })).toBe(
    isAllowed,
  );
});

it('identifies an escalated command by its text and its directory, so that a grant can cover it', async () => {
  const evaluate = createEvaluator({
    shell: {
      arg: 'command',
      cwdArg: 'cwd',
      programs,
      readRoots: [base],
      base,
      onViolation: 'escalate',
    },
  });
  const getFinding = async (command, cwd = base) => (await evaluate({ command, cwd })).findings[0];
  const finding = await getFinding('docker ps');
  expect(isGrantable(finding)).toBe(true);
  expect((await getFinding('docker ps')).subject).toBe(finding.subject);
  expect((await getFinding('docker ps -a')).subject).not.toBe(finding.subject);
  expect((await getFinding('docker ps', root)).subject).not.toBe(finding.subject);
  expect(isGrantable(await getFinding('base64 /etc/hosts'))).toBe(false);
});
