import { lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createHookProject, POLICY, READ } from '../../test-support/hook-project.ts';

describe('gate hook install', () => {
  it('keeps other settings, is idempotent, and is undone by uninstall', async () => {
    const settings = { model: 'opus', hooks: { PreToolUse: [{ hooks: [{ command: 'lint' }] }] } };
    const original = `${JSON.stringify(settings, undefined, 2)}\n`;
    const { gate, path } = createHookProject({ 'linked.json': original });
    mkdirSync(path('.claude'));
    symlinkSync(path('linked.json'), path('.claude/settings.local.json'));
    const { mode } = statSync(path('linked.json'));
    const readText = () => readFileSync(path('linked.json'), 'utf8');
    const install = () =>
      gate('hook', 'install', 'claude-code', '--policy', 'policy.yaml', '--project', '.');

    expect((await install()).status).toBe(0);
    const installed = readText();
    const { hooks } = JSON.parse(installed);
    expect(hooks.PreToolUse).toEqual([
      settings.hooks.PreToolUse[0],
      {
        hooks: [{ type: 'command', command: expect.any(String), timeout: 620, onFailure: 'block' }],
      },
    ]);
    await install();
    expect(readText()).toBe(installed);
    await gate('hook', 'uninstall', 'claude-code', '--project', '.');
    expect(readText()).toBe(original);
    expect(lstatSync(path('.claude/settings.local.json')).isSymbolicLink()).toBe(true);
    expect(statSync(path('linked.json')).mode).toBe(mode);
  });

  it('installs a plug-in package by its path, so that no file of the workspace replaces it', async () => {
    const { gate, path } = createHookProject();
    const plugin = ['--plugin', '@guarded-agents/gate-contracts'];
    await gate('hook', 'install', 'codex', '--policy', 'policy.yaml', ...plugin, '--project', '.');
    expect(readFileSync(path('.codex/hooks.json'), 'utf8')).toMatch(
      /--plugin \S*\/gate-contracts\/\S+ /,
    );
  });

  it('installs a command that works in any directory, and blocks if GATE cannot start', async () => {
    const policyName = "my policy's.json";
    const { gate, path, shell, write } = createHookProject({ [policyName]: POLICY });
    await gate('hook', 'install', 'gemini', '--policy', policyName, '--project', '.');
    const { hooks } = JSON.parse(readFileSync(path('.gemini/settings.json'), 'utf8'));
    const [{ command, timeout }] = hooks.BeforeTool[0].hooks;
    expect(timeout).toBe(620_000);
    write('event.json', { hook_event_name: 'BeforeTool', session_id: 's', cwd: '/', ...READ });

    write('hook.sh', `cd .gemini; ${command}`);
    expect(JSON.parse(shell('sh hook.sh < event.json').stdout).reason).toContain('GATE refused');
    write('hook.sh', command.replace(process.execPath, path('missing-node')));
    expect(shell('sh hook.sh < event.json').status).toBe(2);
  });
});
