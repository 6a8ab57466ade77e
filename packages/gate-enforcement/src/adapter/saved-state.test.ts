import { expect, it } from 'vitest';
import { parseSavedState } from './saved-state.ts';

const FORMAT = { adapterName: 'Test', requiredKey: 'thread', version: 1 };

it('returns state of the expected format', () => {
  expect(parseSavedState({ version: 1, thread: 't' }, FORMAT)).toEqual({ version: 1, thread: 't' });
});

it.each([
  [null, /another framework/],
  [{ version: 1, data: '' }, /another framework/],
  [{ version: 2, thread: 't' }, /version 2 of the Test adapter's format; expected version 1/],
])('rejects the state %j', (saved, message) => {
  expect(() => parseSavedState(saved, FORMAT)).toThrow(message);
});
