import { expect, it } from 'vitest';
import { z } from 'zod';
import { marshalToolArgs } from '../index.ts';

const schema = z.object({ query: z.string(), config: z.object({}) });
class Order {
  id = 7;
}

it.each([
  [{}, [], {}],
  [{}, [{ config: 1, metadata: 2, _x: 3 }], { config: 1, metadata: 2, _x: 3 }],
  [{}, [new Order()], { id: 7 }],
  [{}, ['text'], { input: 'text' }],
  [{}, [null], { input: null }],
  [{}, [[1]], { input: [1] }],
  [{}, ['a', 2], { arg0: 'a', arg1: 2 }],
  [{}, [{ a: 1 }, { b: 2 }], { arg0: { a: 1 }, arg1: { b: 2 } }],
  [{}, [{ a: 1 }, { signal: new AbortController().signal }], { a: 1 }],
  [{}, ['text', undefined, { callbacks: [] }], { input: 'text' }],
  [{ schema }, [{ query: 'a' }, { toolCallId: '1' }], { query: 'a' }],
  [{ schema }, ['a', { metadata: 1 }], { query: 'a', config: { metadata: 1 } }],
  [{ parameters: { properties: { x: {}, y: {} } } }, [1, 2, 3], { x: 1, y: 2, arg2: 3 }],
])('marshals case %#', (tool, args, expected) => {
  expect(marshalToolArgs(tool, args)).toEqual(expected);
});
