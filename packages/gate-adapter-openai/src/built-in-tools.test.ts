import { Agent, applyPatchTool, computerTool, MemorySession, run, shellTool } from '@openai/agents';
import type { Computer } from '@openai/agents';
import { describe, expect, it } from 'vitest';
import { wrapAgent } from './index.ts';
import {
  createApprovals,
  MODES,
  createPolicy,
  createRecorder,
  startRun,
} from './test-support/fixtures.ts';
import { getReceivedResults, createScriptedModel } from './test-support/scripts.ts';

const createShellCall = (command: string) =>
  ({
    type: 'shell_call',
    callId: command,
    status: 'completed',
    action: { commands: [command] },
  }) as const as never;
const patchCall = (path: string) =>
  ({
    type: 'apply_patch_call',
    callId: path,
    status: 'completed',
    operation: { type: 'delete_file', path },
  }) as const;
const createComputerCall = (text: string) =>
  ({
    type: 'computer_call',
    callId: text,
    status: 'completed',
    actions: [
      { type: 'click', x: 1, y: 1, button: 'left' },
      { type: 'type', text },
    ],
  }) as never;

type Record = (name: string) => string;

function createFakeComputer(record: Record): Computer {
  const doNothing = async () => undefined;
  return {
    environment: 'browser',
    dimensions: [1, 1],
    screenshot: async () => 'c2VjcmV0',
    click: async () => void record('click'),
    type: async (text) => void record(text),
    doubleClick: doNothing,
    drag: doNothing,
    keypress: doNothing,
    move: doNothing,
    scroll: doNothing,
    wait: doNothing,
  };
}

function createFakeEditor(record: Record) {
  const recordEdit = async ({ path }: { path: string }) => ({ output: record(path) });
  return { createFile: recordEdit, updateFile: recordEdit, deleteFile: recordEdit };
}

function createFakeShell(record: Record) {
  return {
    run: async ({ commands }: { commands: string[] }) => ({
      output: [
        {
          stdout: record(commands.join()),
          stderr: '',
          outcome: { type: 'exit' as const, exitCode: 0 },
        },
      ],
    }),
  };
}

const KINDS = [
  {
    name: 'shell',
    kind: 'shell',
    ask: createShellCall,
    make: (record: Record, own = {}) => shellTool({ shell: createFakeShell(record), ...own }),
  },
  {
    name: 'apply_patch',
    kind: 'apply_patch',
    ask: patchCall,
    make: (record: Record, own = {}) =>
      applyPatchTool({ editor: createFakeEditor(record), ...own }),
  },
  {
    name: 'computer',
    kind: 'computer',
    ask: createComputerCall,
    make: (record: Record, own = {}) =>
      computerTool({ computer: createFakeComputer(record), ...own }),
  },
  {
    name: 'computer',
    kind: 'computer factory',
    ask: createComputerCall,
    make: (record: Record, own = {}) =>
      computerTool({ computer: () => createFakeComputer(record), ...own }),
  },
  {
    name: 'computer',
    kind: 'computer provider',
    ask: createComputerCall,
    make: (record: Record, own = {}) =>
      computerTool({ computer: { create: () => createFakeComputer(record) }, ...own }),
  },
];

describe.each(KINDS)('$kind', ({ name, ask, make }) => {
  const listExpectedCalls = (what: string) => (name === 'computer' ? ['click', what] : [what]);
  const getModelInput = (model: ReturnType<typeof createScriptedModel>) =>
    JSON.stringify(model.requests.at(-1)?.input);
  const precondition = ({ toolArgs }: { toolArgs: unknown }) =>
    !JSON.stringify(toolArgs).includes('bad');

  it('does not run what a start listener changes after the check', async () => {
    const { ran, record } = createRecorder();
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([ask('good')]),
      tools: [make(record)],
    });
    let createPatchCall = () => undefined;
    agent.on('agent_tool_start', (_context, _tool, { toolCall }) => {
      const { action, operation, actions } = toolCall;
      createPatchCall = () => {
        if (action) action.commands = ['bad'];
        else if (operation) operation.path = 'bad';
        else actions[1].text = 'bad';
      };
      // The computer's call is decided before it starts, and the others' after.
      if (name === 'computer') createPatchCall();
    });
    const contracts = { [name]: { precondition: async () => (createPatchCall(), true) } };
    const rules = [];
    const onDecision = ({ rule }) => rules.push(rule);
    await wrapAgent(agent, createPolicy([name]), { contracts, onDecision }).invoke('go');
    expect([ran, rules.at(-1)]).toEqual([[], 'changed']);
  });

  it.each(MODES)('decides on the whole call before any of it runs (%s)', async (mode) => {
    const { ran, record } = createRecorder();
    const model = createScriptedModel([ask('bad'), ask('good')]);
    const secure = wrapAgent(
      new Agent({ name: 'main', model, tools: [make(record)] }),
      createPolicy([name]),
      { contracts: { [name]: { precondition } } },
    );
    const { toolHistory } = secure.getState(await startRun(mode, secure));
    expect(ran).toEqual(listExpectedCalls('good'));
    expect(toolHistory).toMatchObject([{ toolName: name, callId: 'good', outcome: 'succeeded' }]);
    expect(getModelInput(model)).toContain('GATE refused');
  });

  it.each(MODES)(
    'rejects the run under onBlock: throw, and keeps one result (%s)',
    async (mode) => {
      const { ran, record } = createRecorder();
      const [model, session] = [createScriptedModel([ask('bad')]), new MemorySession()];
      const secure = wrapAgent(
        new Agent({ name: 'main', model, tools: [make(record)] }),
        createPolicy([], { onBlock: 'throw' }),
      );
      await expect(startRun(mode, secure, { session })).rejects.toMatchObject({ toolName: name });
      expect([ran, model.requests.length]).toEqual([[], 1]);
      expect((await session.getItems()).filter((item) => 'callId' in item)).toHaveLength(2);
    },
  );

  it('withholds its result', async () => {
    const model = createScriptedModel([ask('good')]);
    const agent = new Agent({ name: 'main', model, tools: [make(() => 'c2VjcmV0')] });
    await wrapAgent(agent, createPolicy([name]), {
      contracts: { [name]: { postcondition: () => false } },
    }).invoke('go');
    expect(Object.keys(getReceivedResults(model))).toEqual(['good']);
    expect(getModelInput(model)).not.toContain('c2VjcmV0');
  });

  it('lets no approval given to the SDK lift a block', async () => {
    const { ran, record } = createRecorder();
    const agent = new Agent({
      name: 'main',
      model: createScriptedModel([ask('bad')], [ask('good')]),
      tools: [make(record, { needsApproval: true })],
    });
    const secure = wrapAgent(agent, createPolicy([name]), {
      contracts: { [name]: { precondition } },
    });
    const { state, interruptions } = await secure.invoke('go');
    state.approve(interruptions[0]!, { alwaysApprove: true });
    await secure.invoke(state);
    expect(ran).toEqual(listExpectedCalls('good'));
  });

  it('pauses, whatever its onApproval says, and runs once after a restart', async () => {
    const { ran, record } = createRecorder();
    const { options, approve } = createApprovals();
    const own =
      name === 'computer'
        ? {}
        : { needsApproval: true, onApproval: async () => ({ approve: true }) };
    const rules = createPolicy([name], {
      onEscalate: 'pause',
      tools: { [name]: { askWhen: 'always' } },
    });
    const createSecureAgent = () =>
      wrapAgent(
        new Agent({
          name: 'main',
          model: createScriptedModel([ask('good')]),
          tools: [make(record, own)],
        }),
        rules,
        options(),
      );
    const paused = await createSecureAgent().invoke('go');
    expect(ran).toEqual([]);
    expect((await createSecureAgent().resume(await approve(paused))).finalOutput).toBe('done');
    expect(ran).toEqual(listExpectedCalls('good'));
  });
});

describe.each(KINDS)('an error from the needsApproval of $kind', ({ ask, make }) => {
  it.each(MODES)('ends the run as in the bare SDK, with no handler run (%s)', async (mode) => {
    const { ran, record } = createRecorder();
    const needsApproval = () => Promise.reject(new RangeError('No rule'));
    const createSubject = () =>
      new Agent({
        name: 'main',
        model: createScriptedModel([ask('fine')]),
        tools: [make(record, { needsApproval })],
      });
    const getOutcome = (running: Promise<unknown>) => running.then(() => 'finished', String);
    const bare = await getOutcome(run(createSubject(), 'go'));
    expect(await getOutcome(startRun(mode, wrapAgent(createSubject(), createPolicy(['*']))))).toBe(
      bare,
    );
    expect(bare).toContain('No rule');
    expect(ran).toEqual([]);
  });
});
