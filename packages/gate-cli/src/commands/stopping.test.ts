import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { openStore } from '@guarded-agents/gate-store';
import { expect, it, onTestFinished } from 'vitest';
import { createProject } from '../test-support/run-gate.ts';

const ON_A_TERMINAL = { NODE_OPTIONS: '--import=data:text/javascript,process.stderr.isTTY=true' };
const policy = { agentProfile: { agentId: 'support', allowedTools: ['*'] } };
const tools = [{ name: 'get_order' }];
const createTrace = (id) => ({ id, prompt: 'Look', steps: [{ tool: 'get_order', args: { id } }] });
const createTraces = (length) =>
  Array.from({ length }, (_, id) => JSON.stringify(createTrace(String(id)))).join('\n');
const FILES = {
  'policy.json': policy,
  'semantic.json': { ...policy, enabledChecks: ['semantic'] },
  'tools.json': tools,
};

const waitForOutput = (printed, text) =>
  expect.poll(() => printed.stderr, { timeout: 40_000, interval: 5 }).toMatch(text);

it.each([
  ['replay', '--policy', 'policy.json'],
  ['calibrate', '--policy', 'semantic.json'],
  ['init', '--tools', 'tools.json', '--traces'],
])('%s shows progress on a terminal, and clears it at Ctrl-C', async (...args) => {
  const { start } = createProject({ ...FILES, 'many.jsonl': createTraces(300_000) }, ON_A_TERMINAL);
  const { child, printed, done } = start(...args, 'many.jsonl');
  await waitForOutput(printed, /(Replayed|Scored) [\d,]+ /);
  child.kill('SIGINT');
  const { status, stdout, stderr } = await done;
  expect([status, stdout, stderr.slice(-4)]).toEqual([130, '', '\r\u001B[K']);
});

it('shows no progress where standard error is no terminal', async () => {
  const { gate } = createProject({ ...FILES, 'many.jsonl': createTraces(5000) });
  expect(await gate('replay', '--policy', 'policy.json', 'many.jsonl')).toMatchObject({
    status: 0,
    stderr: '',
  });
});

it.each([
  ['replay', '--policy', 'policy.json'],
  ['init', '--tools'],
  ['check', 'policy.json', '--tools'],
  ['audit', 'verify', '--file'],
])('%s ends at Ctrl-C while a named pipe is silent', async (...args) => {
  const { start, path } = createProject(FILES);
  execFileSync('mkfifo', [path('pipe')]);
  const { child, done } = start(...args, 'pipe');
  // Opening returns once the command has opened its end.
  const writer = await open(path('pipe'), 'w');
  onTestFinished(() => writer.close());
  child.kill('SIGINT');
  const { status, ...printed } = await done;
  expect([status ?? child.signalCode, printed]).toEqual([
    expect.toBeOneOf([130, 'SIGINT']),
    { stdout: '', stderr: '' },
  ]);
});

it('ends quietly when the reader of its decisions leaves', () => {
  const { shell } = createProject({ ...FILES, 'many.jsonl': createTraces(20_000) });
  const line = 'gate replay --policy policy.json --decisions /dev/stdout many.jsonl | head -n 1';
  expect(shell(line)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"allow"'),
    stderr: '',
  });
});

it('stops erasing at Ctrl-C, says so, and erases the rest when run again', async () => {
  // The process signals itself, since it may finish before a signal from this one arrives.
  const { shell, gate, path } = createProject({
    'interrupt.mjs': `
      const write = process.stderr.write.bind(process.stderr);
      let isInterrupted = false;
      process.stderr.isTTY = true;
      process.stderr.write = (text, ...rest) => {
        if (/Deleted [1-9][\\d,]* items/.test(text)) isInterrupted ||= process.kill(process.pid, 'SIGINT');
        return write(text, ...rest);
      };`,
  });
  const store = await openStore(path('.gate/gate.db'));
  const facts = [{ stage: 'dfa', version: 1, fact: 'get_order' }];
  await store.commit({
    deadline: Date.now() + 100_000,
    facts: Array.from({ length: 40_000 }, (_, index) => ({
      conversation: { tenantId: 'shop', key: `conversation-${index}` },
      facts,
    })),
  });
  await store.close();
  expect(shell('NODE_OPTIONS=--import=./interrupt.mjs gate erase --tenant shop')).toMatchObject({
    status: 130,
    stdout: '',
    stderr: expect.stringContaining('Run it again'),
  });
  const { conversations } = JSON.parse((await gate('erase', '--tenant', 'shop', '--json')).stdout);
  expect(conversations).toBeGreaterThan(0);
  expect(conversations).toBeLessThan(40_000);
});
