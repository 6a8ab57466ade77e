import assert from 'node:assert/strict';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { handleHookEvent } from '@guarded-agents/gate-adapter-hooks';
import { contractsPlugin } from '@guarded-agents/gate-contracts';
import { GateMonitor } from '@guarded-agents/gate-core';
import { loadPolicy, ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { openStore } from '@guarded-agents/gate-store';
import { compareTimings, type Row } from '../harness/index.ts';
import { GATE, runNode } from './cli/built-gate.ts';

const USER_ID = 'bench';
const CALLS_PER_PROMPT = 50;
const RESULT_LINE_COUNT = 20;

/** The events of one shell call, whose result is about a kilobyte of new text. */
function createCallEvents(session: object, index: number): object[] {
  const call = {
    ...session,
    tool_name: 'Bash',
    tool_use_id: `call-${index}`,
    tool_input: { command: `grep -n handler src/module-${index}.js` },
  };
  const stdout = Array.from(
    { length: RESULT_LINE_COUNT },
    (_, line) => `${line}: export const handler${index}_${line} = createHandler(options);`,
  ).join('\n');
  return [
    { ...call, hook_event_name: 'PreToolUse' },
    { ...call, hook_event_name: 'PostToolUse', tool_response: { stdout, stderr: '' } },
  ];
}

/** Stores a session of `callCount` calls, which `gate hook` then continues. */
async function prepareSession(directory: string, policy: string, callCount: number) {
  const stateDirectory = join(directory, `state-${callCount}`);
  const session = { session_id: 'session-1', cwd: join(directory, 'workspace') };
  const store = await openStore(join(stateDirectory, 'gate', 'hooks.db'));
  const plugins = [contractsPlugin()];
  const config = await loadPolicy(policy, { plugins });
  const enforcement = new ToolEnforcement(new GateMonitor(config, { plugins }), config, { store });
  const prompt = { ...session, hook_event_name: 'UserPromptSubmit', prompt: 'Fix the handlers' };
  let index = 0;
  for (; index < callCount; index++) {
    const events = createCallEvents(session, index);
    for (const event of index % CALLS_PER_PROMPT === 0 ? [prompt, ...events] : events) {
      const output = await handleHookEvent(enforcement, 'claude-code', event, { userId: USER_ID });
      assert.deepEqual(output, {});
    }
  }
  await enforcement.close();
  await store.close();

  const env = { ...process.env, GATE_STORE: undefined, XDG_STATE_HOME: stateDirectory };
  const args = [GATE, 'hook', 'claude-code', '--policy', policy, '--user', USER_ID];
  const sendEvent = (event: object): void =>
    assert.equal(runNode(args, { env, input: JSON.stringify(event) }), '');
  const stopDaemon = (): void => void runNode([GATE, 'hook', 'stop'], { env });
  return {
    makeCall: (): void => createCallEvents(session, index++).forEach(sendEvent),
    /** Returns the time of an event that has to start the daemon. */
    timeFirstEvent(): number {
      const start = performance.now();
      sendEvent(prompt);
      return performance.now() - start;
    },
    [Symbol.dispose]: stopDaemon,
  };
}

/** The mean of a call's two events, each a `gate hook` process whose daemon has SQLite and the audit log. */
export default async function measureHooks(): Promise<Row[]> {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-bench-'));
  const workspace = join(directory.path, 'workspace');
  const policy = join(directory.path, 'policy.yaml');
  const empty = join(directory.path, 'empty.js');
  mkdirSync(workspace);
  writeFileSync(empty, '');
  writeFileSync(policy, runNode([GATE, 'init', '--preset', 'coding', '--workspace', workspace]));
  using early = await prepareSession(directory.path, policy, 10);
  using late = await prepareSession(directory.path, policy, 1000);
  const firstEventTime = early.timeFirstEvent();
  late.timeFirstEvent();
  const times = await compareTimings(
    {
      empty: () => [runNode([empty]), runNode([empty])],
      early: early.makeCall,
      late: late.makeCall,
    },
    { rounds: 15 },
  );
  return [
    {
      feature: 'A hook event at call 10, under the coding preset',
      interface: 'gate hook',
      value: times.early / 2,
      baseline: { name: 'an empty Node process', value: times.empty / 2 },
      limit: { atMost: 4 },
    },
    {
      feature: 'A hook event at call 1,000',
      interface: 'gate hook',
      value: times.late / 2,
      baseline: { name: 'an event at call 10', value: times.early / 2 },
      limit: { atMost: 1.2 },
    },
    {
      feature: 'The first hook event, which starts the daemon',
      interface: 'gate hook',
      value: firstEventTime,
      baseline: { name: 'an empty Node process', value: times.empty / 2 },
    },
  ];
}
