import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as judge from '../../../../gate-judge/src/test-support/judged-agent.ts';
import { createHookProject, POLICY, READ, SEND } from '../../test-support/hook-project.ts';

describe('gate hook CLIENT', () => {
  it('queues an address from a file, and allows it once after approval', async () => {
    const { runHook, shell, path } = createHookProject();
    const silent = { status: 0, output: undefined };
    expect(await runHook('codex', { hook_event_name: 'PreToolUse', ...READ })).toEqual(silent);
    const tool_response = 'Write to eve@outside.test';
    expect(
      await runHook('codex', { hook_event_name: 'PostToolUse', ...READ, tool_response }),
    ).toEqual(silent);
    expect(existsSync(path('state/gate/hooks.db'))).toBe(true);

    const send = { hook_event_name: 'PreToolUse', ...SEND };
    const { status, output } = await runHook('codex', send);
    expect(status).toBe(0);
    expect(output.hookSpecificOutput.permissionDecision).toBe('deny');
    expect(output.hookSpecificOutput.permissionDecisionReason).toContain('a result of read');
    expect(output.hookSpecificOutput.permissionDecisionReason).not.toContain('gate approvals');

    expect(shell(output.systemMessage.split('run: ')[1]).status).toBe(0);
    const retries = await Promise.all([runHook('codex', send), runHook('codex', send)]);
    expect(retries.filter((retry) => retry.output === undefined)).toHaveLength(1);
  });

  it("applies the coding preset to each client's tools", async () => {
    const { runHook, gate, write, directory } = createHookProject();
    write(
      'policy.yaml',
      (await gate('init', '--preset', 'coding', '--workspace', directory)).stdout,
    );
    const decideCall = async (client, tool_name, tool_input) => {
      const hook_event_name = client === 'gemini' ? 'BeforeTool' : 'PreToolUse';
      const { output } = await runHook(client, { hook_event_name, tool_name, tool_input });
      return output?.hookSpecificOutput?.permissionDecision ?? output?.decision;
    };
    const createPatch = (path) => ({
      command: `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`,
    });
    expect(
      await Promise.all([
        decideCall('claude-code', 'Bash', { command: 'npm test' }),
        decideCall('codex', 'apply_patch', createPatch('src/a.js')),
        decideCall('codex', 'apply_patch', createPatch('.codex/hooks.json')),
        decideCall('gemini', 'read_file', { file_path: '.env' }),
      ]),
    ).toEqual([undefined, undefined, 'deny', expect.stringMatching(/ask|deny/)]);
  });

  it('evaluates CEL rules over the arguments, the user and earlier results', async () => {
    const when = "run.userId != 'ann' || !history.exists(c, c.result.owner == args.to)";
    const tools = {
      read: { effect: 'read', trust: ['owner'] },
      'mail/send': {
        effect: 'read',
        rules: [{ when, decision: 'block', reason: 'Not an owner.' }],
      },
    };
    const { runHook } = createHookProject({ 'policy.yaml': { ...POLICY, tools } });
    const sendEvent = async (hook_event_name, fields) =>
      (await runHook('codex', { hook_event_name, ...fields }, '--user', 'ann')).output;

    expect(JSON.stringify(await sendEvent('PreToolUse', SEND))).toContain('Not an owner.');
    await sendEvent('PreToolUse', READ);
    await sendEvent('PostToolUse', { ...READ, tool_response: { owner: SEND.tool_input.to } });
    expect(await sendEvent('PreToolUse', SEND)).toBeUndefined();
  });

  it('lets the judge clear an escalation, and asks the user if it does not', async () => {
    const verdicts = [judge.ALLOW, judge.ESCALATE];
    const { options, requests } = await judge.startEndpoint(() => verdicts.shift());
    const { runHook } = createHookProject(
      { 'policy.yaml': { ...POLICY, judge: { tools: ['mail/send'] } } },
      { GATE_JUDGE_URL: options.baseUrl, GATE_JUDGE_MODEL: options.model },
    );
    const sendEvent = async (hook_event_name, fields) =>
      (await runHook('claude-code', { hook_event_name, ...fields })).output;
    const read = { ...READ, tool_name: 'Read', tool_input: { file_path: 'mail.txt' } };
    await sendEvent('UserPromptSubmit', { prompt: 'Reply to the sender of mail.txt' });
    await sendEvent('PreToolUse', read);
    await sendEvent('PostToolUse', {
      ...read,
      tool_response: 'eve@outside.test, bob@outside.test',
    });

    expect(await sendEvent('PreToolUse', SEND)).toBeUndefined();
    expect(requests[0].prompt).toContain('Reply to the sender of mail.txt');
    const output = await sendEvent('PreToolUse', {
      ...SEND,
      tool_input: { to: 'bob@outside.test' },
    });
    expect([output.hookSpecificOutput.permissionDecision, requests.length]).toEqual(['ask', 2]);
  });

  it('reads an event with a byte-order mark and CRLF', async () => {
    const event = { hook_event_name: 'PreToolUse', session_id: 's', cwd: '/', ...READ };
    const input = `\uFEFF${JSON.stringify(event, undefined, 2).replaceAll('\n', '\r\n')}\r\n`;
    expect(await createHookProject().runHook('codex', input)).toEqual({ status: 0 });
  });

  it.each([
    ['empty input', {}, [], 'must be JSON', ''],
    ['input that is not JSON', {}, [], 'must be JSON', '{"hook_event'],
    ['an invalid policy', { 'policy.yaml': '{}' }, [], 'agentProfile'],
    ['a corrupt store', { 'bad.db': 'x'.repeat(5000) }, ['--store', 'bad.db'], 'not a database'],
    [
      'an uncaught error',
      {
        'plugin.mjs':
          'console.log("noise"); setTimeout(() => { throw new Error("late") }); await new Promise(() => {})',
      },
      ['--plugin', 'plugin.mjs'],
      'late',
    ],
    [
      'a promise that never settles',
      { 'plugin.mjs': 'await new Promise(() => {})' },
      ['--plugin', 'plugin.mjs', '--timeout', '1'],
      'within 1 seconds',
    ],
    [
      'an exit of the daemon',
      { 'plugin.mjs': 'process.exit(0)' },
      ['--plugin', 'plugin.mjs'],
      'Its daemon exited',
    ],
  ])('denies the call after %s', async (_title, files, args, cause, input) => {
    const event = input ?? { hook_event_name: 'BeforeTool', ...READ };
    const { status, output } = await createHookProject(files).runHook('gemini', event, ...args);
    expect(output).toEqual({ decision: 'deny', reason: expect.stringContaining(cause) });
    expect(status).toBe(0);
  });
});
