import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  connectClient,
  GATE,
  getReferenceServerCommand,
  getResultText,
  waitUntil,
} from '../../test-support/mcp-client.ts';
import { createProject } from '../../test-support/run-gate.ts';

const ALLOW_ALL = {
  agentProfile: { agentId: 'desk', allowedTools: ['*'] },
  tools: { '*': { effect: 'read' } },
};
const PROXY = [...GATE, 'mcp', '--policy', 'policy.json', '--'];

const ANSWERS = {
  'sampling/createMessage': {
    role: 'assistant',
    model: 'scripted',
    content: { type: 'text', text: 'Hello.' },
  },
  'elicitation/create': { action: 'accept', content: { name: 'Ada' } },
  'roots/list': { roots: [{ uri: 'file:///srv/project', name: 'project' }] },
};
const CAPABLE = { capabilities: { sampling: {}, elicitation: { form: {} }, roots: {} } };

const captureOutcome = (promise) =>
  promise.catch(({ code, message, data }) => ({ code, message, data }));
const getServerDetails = (client) => [
  client.getServerVersion(),
  client.getServerCapabilities(),
  client.getInstructions(),
];

async function runEverythingRequests({ client, call, serverRequests, notifications }) {
  const sendRawRequest = (method, params) =>
    captureOutcome(client.request({ method, params }, z.looseObject({})));
  await waitUntil(() => expect(serverRequests).toHaveLength(1));
  const { resources } = await client.listResources();
  const [{ uri }] = resources;
  const answers = [getServerDetails(client), await client.listTools(), resources];
  for (const [name, input] of [
    ['echo', { message: 'héllo \u{1F600}\n' }],
    ['get-sum', { a: 1, b: 2.5 }],
    ['get-sum', { a: 'one' }],
    ['get-tiny-image'],
    ['get-annotated-message', { messageType: 'error', includeImage: true }],
    ['get-structured-content', { location: 'Chicago' }],
    ['get-resource-links', { count: 2 }],
    ['get-roots-list'],
    ['trigger-sampling-request', { prompt: 'Greet me.' }],
    ['trigger-elicitation-request'],
    ['no-such-tool'],
  ])
    answers.push(await captureOutcome(call(name, input)));
  for (const [method, params] of [
    ['ping'],
    ['prompts/list'],
    ['prompts/get', { name: 'args-prompt', arguments: { city: 'Oslo' } }],
    ['prompts/get', { name: 'no-such-prompt' }],
    ['resources/templates/list'],
    ['resources/read', { uri }],
    ['resources/read', { uri: 'demo://nothing' }],
    ['resources/subscribe', { uri }],
    ['resources/unsubscribe', { uri }],
    [
      'completion/complete',
      {
        ref: { type: 'ref/prompt', name: 'completable-prompt' },
        argument: { name: 'department', value: 'E' },
      },
    ],
    ['logging/setLevel', { level: 'error' }],
  ])
    answers.push(await sendRawRequest(method, params));

  // A client may drop a report that arrives together with the result, so the last is not compared.
  const progress = [];
  const onprogress = (report) => progress.push(report);
  answers.push(
    await call('trigger-long-running-operation', { duration: 0.9, steps: 3 }, { onprogress }),
  );
  const notified = [...new Set(notifications.map(({ method }) => method))];

  const { task } = await sendRawRequest('tools/call', {
    name: 'simulate-research-query',
    arguments: { topic: 'tea' },
    task: {},
  });
  const report = await sendRawRequest('tasks/result', { taskId: task.taskId });
  return {
    answers,
    serverRequests,
    notified,
    progress: progress.slice(0, 2),
    report: getResultText(report),
  };
}

async function runFilesystemRequests({ client, call }, root) {
  rmSync(`${root}/notes`, { recursive: true, force: true });
  const path = `${root}/notes/a.txt`;
  const answers = [getServerDetails(client), await client.listTools()];
  for (const [name, input] of [
    ['create_directory', { path: `${root}/notes` }],
    ['write_file', { path, content: `one\r\n${'é'.repeat(200_000)}` }],
    ['edit_file', { path, edits: [{ oldText: 'one', newText: 'two' }] }],
    ['read_text_file', { path }],
    ['move_file', { source: path, destination: `${root}/notes/b.txt` }],
    ['directory_tree', { path: root }],
    ['read_text_file', { path }],
    ['read_text_file', { path: `${root}/../policy.json` }],
  ])
    answers.push(await captureOutcome(call(name, input)));
  return [
    ...answers,
    await captureOutcome(client.request({ method: 'prompts/list' }, z.looseObject({}))),
  ];
}

describe.each(['1.x', '2.x'])(
  'under a policy that allows everything, a %s client',
  (sdkVersion) => {
    it('gets the answers of a direct connection from the "everything" server', async () => {
      const testProject = createProject({ 'policy.json': ALLOW_ALL });
      const settings = { sdkVersion, options: CAPABLE, answer: (method) => ANSWERS[method] };
      const runRequests = async (before) =>
        runEverythingRequests(
          await connectClient(
            testProject,
            [...before, ...getReferenceServerCommand('everything')],
            settings,
          ),
        );
      const [direct, guarded] = await Promise.all([runRequests([]), runRequests(PROXY)]);
      expect(guarded).toEqual(direct);
      expect(guarded.serverRequests.map(({ method }) => method).sort()).toEqual(
        Object.keys(ANSWERS).sort(),
      );
      expect(guarded.notified).toContain('notifications/tools/list_changed');
      expect(guarded.progress).toEqual([1, 2].map((progress) => ({ progress, total: 3 })));
      expect(guarded.report).toContain('tea');
    });

    it('gets the answers of a direct connection from the filesystem server', async () => {
      const testProject = createProject({ 'policy.json': ALLOW_ALL });
      mkdirSync(testProject.path('root'));
      const root = realpathSync(testProject.path('root'));
      const runRequests = async (before) =>
        runFilesystemRequests(
          await connectClient(
            testProject,
            [...before, ...getReferenceServerCommand('filesystem'), root],
            { sdkVersion },
          ),
          root,
        );
      const [direct, guarded] = [await runRequests([]), await runRequests(PROXY)];
      expect(guarded).toEqual(direct);
      expect(getResultText(guarded[5])).toMatch(/^two\s+é{200000}$/);
    });
  },
);

it('confines writes, runs an escalated one once after its approval, and logs both', async () => {
  const testProject = createProject();
  const directory = realpathSync(testProject.directory);
  mkdirSync(`${directory}/work`);
  testProject.write('policy.json', {
    agentProfile: { agentId: 'desk', allowedTools: ['write_file'] },
    tenantId: "o'brien & co",
    tools: {
      write_file: {
        effect: 'write',
        targets: ['path'],
        askWhen: 'always',
        contract: { path: { arg: 'path', roots: [`${directory}/work`] } },
      },
    },
  });
  // The server may write anywhere in the directory, so only GATE stands in the way.
  const user = await connectClient(testProject, [
    ...PROXY,
    ...getReferenceServerCommand('filesystem'),
    directory,
  ]);
  const [outside, inside] = [`${directory}/work/../outside.txt`, `${directory}/work/inside.txt`];
  expect(await user.call('write_file', { path: outside, content: 'no' })).toMatchObject({
    isError: true,
  });
  expect(existsSync(outside)).toBe(false);

  const reports = [];
  const writing = user.call(
    'write_file',
    { path: inside, content: 'yes' },
    { onprogress: ({ message }) => reports.push(message) },
  );
  const [, words] = await waitUntil(
    () => /To approve it: gate (approvals approve .*)$/.exec(reports[0]) ?? expect.fail(),
  );
  expect(existsSync(inside)).toBe(false);
  const env = { ...process.env, XDG_STATE_HOME: testProject.path('state') };
  const runApproveCommand = () =>
    execSync(`${GATE.map((word) => JSON.stringify(word)).join(' ')} ${words}`, {
      env,
      stdio: 'pipe',
    });
  runApproveCommand();
  expect((await writing).isError).toBeUndefined();
  expect(readFileSync(inside, 'utf8')).toBe('yes');
  expect(user.stderr).toContain(words);
  rmSync(inside);
  expect(runApproveCommand).toThrow();
  await user.client.close();
  expect([existsSync(inside), existsSync(testProject.path('.gate'))]).toEqual([false, false]);

  const store = ['--store', testProject.path('state/gate/mcp.db')];
  const { stdout } = await testProject.gate('audit', 'tail', '--json', ...store);
  const records = stdout
    .trim()
    .split('\n')
    .map((text) => JSON.parse(text));
  expect(records).toMatchObject([
    { type: 'decision', decision: 'block', stage: 'contracts', toolArgs: { path: outside } },
    { type: 'decision', decision: 'escalate', toolArgs: { path: inside } },
    { type: 'answer' },
    { type: 'decision', enforced: 'allow' },
    { type: 'outcome', outcome: 'succeeded' },
  ]);
  expect(await testProject.gate('audit', 'verify', ...store)).toMatchObject({ status: 0 });
});

it('drafts a policy from a live server, which then guards it', async () => {
  const testProject = createProject({ 'note.txt': 'Hello.' });
  const [command, ...args] = [...getReferenceServerCommand('filesystem'), testProject.directory];
  testProject.write('servers.json', { mcpServers: { files: { command, args } } });
  const { stdout } = await testProject.gate('init', '--json', '--', command, ...args);
  expect(JSON.parse(stdout).tools).toMatchObject({
    read_text_file: { effect: 'read' },
    write_file: { targets: ['path'] },
  });

  testProject.write(
    'policy.yaml',
    (await testProject.gate('init', '--config', 'servers.json')).stdout,
  );
  const { call } = await connectClient(testProject, [
    ...GATE,
    'mcp',
    '--policy',
    'policy.yaml',
    '--config',
    'servers.json',
  ]);
  expect(
    getResultText(await call('files__read_text_file', { path: testProject.path('note.txt') })),
  ).toBe('Hello.');
});

it("drafts a server's resources and prompts as reads, with no step budget", async () => {
  const server = getReferenceServerCommand('everything');
  const { stdout } = await createProject().gate('init', '--json', '--', ...server);
  const { agentProfile, tools } = JSON.parse(stdout);
  expect(agentProfile.allowedTools).toEqual(
    expect.arrayContaining(['resources.read', 'prompts.get']),
  );
  expect([tools['resources.read'], tools['prompts.get']]).toEqual([
    { effect: 'read' },
    { effect: 'read' },
  ]);
  expect(agentProfile.resourceBudget).not.toHaveProperty('maxSteps');
});
