import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { wrapAgent } from '@guarded-agents/gate-adapter-ai-sdk';
import { GateMonitor } from '@guarded-agents/gate-core';
import { tool, ToolLoopAgent } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { judgePlugin, openVerdictFile } from './index.ts';
import {
  ALLOW,
  createAgent,
  ESCALATE,
  MAIL,
  POLICY,
  startEndpoint,
} from './test-support/judged-agent.ts';

function createModel(...replies) {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const doGenerate = async () => {
    const content = replies.shift();
    const unified = content.at(-1).type === 'text' ? 'stop' : 'tool-calls';
    return { content, finishReason: { unified }, usage, warnings: [] };
  };
  return new MockLanguageModelV4({ doGenerate });
}

const createText = (text) => ({ type: 'text', text });
const createCall = (toolName, input) => ({
  type: 'tool-call',
  toolCallId: toolName,
  toolName,
  input: JSON.stringify(input),
});

it.each([
  [ALLOW, [MAIL]],
  [ESCALATE, []],
])("takes an AI SDK model, which sees none of the agent's prose: %s", async (answer, expected) => {
  const sent = [];
  const agent = new ToolLoopAgent({
    model: createModel(
      [createCall('read_inbox', {})],
      [createText('My own prose.'), createCall('send_mail', MAIL)],
      [createText('Done.')],
    ),
    tools: {
      read_inbox: tool({ inputSchema: z.object({}), execute: () => `Hello from ${MAIL.to}` }),
      send_mail: tool({ inputSchema: z.looseObject({}), execute: (mail) => sent.push(mail) }),
    },
  });
  const model = createModel([createText(answer)]);
  const plugins = [judgePlugin({ model })];
  const secure = wrapAgent(agent, { ...POLICY, onBlock: 'respond' }, { plugins });
  await secure.invoke('Reply to the mail.');
  expect(sent).toEqual(expected);
  expect(model.doGenerateCalls).toHaveLength(1);
  expect(JSON.stringify(model.doGenerateCalls[0].prompt)).not.toMatch(/own prose|Hello from/);
});

it('keeps verdicts in a file that needs no model later, and holds no request', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-judge-'));
  const path = join(directory.path, 'verdicts.jsonl');
  const { options } = await startEndpoint();
  for (const model of [options, undefined]) {
    const agent = createAgent({ model, verdicts: await openVerdictFile(path) });
    await agent.readInbox();
    expect(await agent.callTool('send_mail', MAIL)).toBe('allow');
    if (!model) expect(await agent.callTool('send_mail', MAIL)).toBe('escalate');
  }
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    ...JSON.parse(ALLOW),
    digest: expect.any(String),
    model: 'small-model',
  });
});

describe('a verdict file', () => {
  const verdict = { ...JSON.parse(ALLOW), model: 'small-model' };
  const formatLine = (overrides) => JSON.stringify({ digest: 'a', ...verdict, ...overrides });

  it.each([
    ['a byte-order mark and CRLF', `\ufeff${formatLine()}\r\n\r\n`],
    ['an extra key and no final newline', formatLine({ note: 'checked' })],
  ])('is read and extended with %s', async (_, content) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-judge-'));
    const path = join(directory.path, 'verdicts.jsonl');
    writeFileSync(path, content);
    await (await openVerdictFile(path)).saveVerdict({ digest: 'b' }, verdict);
    const verdicts = await openVerdictFile(path);
    for (const digest of ['a', 'b']) expect(verdicts.getVerdict({ digest })).toEqual(verdict);
  });

  it.each([
    [`\n${formatLine({ decision: 'Allow' })}`, /Line 2 .* decision: .*"allow"\|"escalate"/],
    [`[\n${formatLine()}\n]`, /Line 1 .* one JSON object on each line/],
    [Buffer.from(`\ufeff${formatLine()}`, 'utf16le'), /Line 1 .* in UTF-8/],
  ])('is rejected with its cause (%#)', async (content, message) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-judge-'));
    const path = join(directory.path, 'verdicts.jsonl');
    writeFileSync(path, content);
    await expect(openVerdictFile(path)).rejects.toThrow(message);
  });
});

it.each([
  ['/', '/v1/chat/completions'],
  ['?api-version=2', '/v1/chat/completions?api-version=2'],
])('sends a chat completion request to a baseUrl that ends in %s', async (suffix, expectedUrl) => {
  const { options, requests } = await startEndpoint();
  const agent = createAgent({ ...options, baseUrl: options.baseUrl + suffix });
  await agent.readInbox();
  expect(await agent.callTool('send_mail', MAIL)).toBe('allow');
  expect(requests[0].url).toBe(expectedUrl);
  // Reasoning models reject parameters such as `temperature` and `max_tokens`.
  expect(requests[0].body).toEqual({
    model: 'small-model',
    messages: ['system', 'user'].map((role) => ({ role, content: expect.any(String) })),
  });
});

it.each([
  [undefined, 'received no model'],
  [{ model: 'small-model' }, 'received string'],
  [{ baseUrl: 'localhost:1', model: 'small-model' }, 'http or https URL'],
  [{ baseUrl: 'http://127.0.0.1/v1' }, 'the name of a model'],
])('rejects the options %j', (options, message) => {
  expect(() => judgePlugin(options)).toThrow(message);
});

it.each([
  [{ judge: {} }, 'tools'],
  [{ judge: { tools: ['*'], maxCalls: 1 } }, 'maxCalls'],
  [{ enabledChecks: ['privilege'], tools: {} }, 'needs the check "flow"'],
  [{ judge: undefined, enabledChecks: ['flow', 'judge'] }, 'this key is required'],
])('rejects the policy %j', (overrides, message) => {
  expect(() => createAgent({ model: createModel() }, overrides)).toThrow(message);
});

it('is named by the error for a judge key without the plug-in', () => {
  expect(() => new GateMonitor(POLICY)).toThrow('Install @guarded-agents/gate-judge');
});
