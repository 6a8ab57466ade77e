import { Readable } from 'node:stream';
import { AdapterError, ToolExecutionBlocked } from '@guarded-agents/gate-core';
import { expect, it, vi } from 'vitest';
import { createGuardedFixture, getCallOutcome } from '../test-support/guarded-fixture.ts';

const NO_SECRETS = {
  contracts: { read: { postcondition: (output) => !JSON.stringify(output).includes('secret') } },
};

it('performs a call once, even while the first handler is still running', async () => {
  const call = await createGuardedFixture().enforcement.beforeCall('pay', {});
  const handler = vi.fn(() => Promise.resolve('paid'));
  const performing = call.perform(handler, String);
  expect(() => call.perform(handler, String)).toThrow(AdapterError);
  await performing;
  expect(() => call.perform(handler, String)).toThrow(AdapterError);
  expect(() => call.enter(handler)).toThrow(AdapterError);
  expect(handler).toHaveBeenCalledOnce();
});

it('starts no handler of an admitted call after close', async () => {
  const { enforcement } = createGuardedFixture();
  const calls = [await enforcement.beforeCall('pay', {}), await enforcement.beforeCall('pay', {})];
  const handler = vi.fn();
  await enforcement.close();
  await expect(Promise.try(() => calls[0].perform(handler, String))).rejects.toThrow(/terminated/);
  expect(() => calls[1].enter(handler)).toThrow(ToolExecutionBlocked);
  expect(handler).not.toHaveBeenCalled();
});

it('ends the call and cancels the source of a stream that is cancelled before its first read', async () => {
  const { createTool, enforcement } = createGuardedFixture();
  const cancel = vi.fn();
  const stream = await createTool('read', { handler: () => new ReadableStream({ cancel }) })();
  await (stream as ReadableStream).cancel();
  expect(cancel).toHaveBeenCalledOnce();
  expect(enforcement.state.toolHistory).toMatchObject([{ outcome: 'failed' }]);
});

const createPage = (items) => ({
  async *[Symbol.asyncIterator]() {
    yield* items;
  },
});

it.each([
  ['a ReadableStream', (chunks) => ReadableStream.from(chunks), ReadableStream],
  [
    'a byte stream',
    (chunks) => ReadableStream.from(chunks.map((text) => Buffer.from(text))),
    ReadableStream,
  ],
  ['a Node stream', (chunks) => Readable.from(chunks), Readable],
  ['another async iterable', createPage, Object],
  ['a frozen async iterable', (chunks) => Object.freeze(createPage(chunks)), Object],
])('checks each chunk of %s', async (_name, createStream, type) => {
  const { createTool } = createGuardedFixture({}, NO_SECRETS);
  const stream = await createTool('read', { handler: () => createStream(['a', 'secret', 'b']) })();
  expect(stream).toBeInstanceOf(type);
  const received = [];
  const readAll = async () => {
    for await (const chunk of stream as AsyncIterable<unknown>) received.push(String(chunk));
  };
  expect(await getCallOutcome(readAll)).toBe('postcondition/postcondition');
  expect(received.filter((chunk) => chunk !== 'a')).toEqual([]);
});

it.each([
  ['its message', new Error('a secret')],
  ['its cause', new Error('Failed.', { cause: new Error('a secret') })],
  ['a thrown object', { detail: 'a secret' }],
])('withholds an error by %s', async (_name, error) => {
  const { createTool, enforcement } = createGuardedFixture({}, NO_SECRETS);
  const read = createTool('read', { handler: () => Promise.reject(error) });
  expect(await getCallOutcome(read)).toBe('postcondition/postcondition');
  const call = await enforcement.beforeCall('read', {});
  expect(await getCallOutcome(() => call.fail(error))).toBe('postcondition/postcondition');
});
