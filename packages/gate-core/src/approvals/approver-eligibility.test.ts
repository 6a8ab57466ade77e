import { expect, it } from 'vitest';
import { GateMonitor } from '../index.ts';
import { canRequesterAnswer } from '../internal.ts';

it.each([
  [[], 'ann', false],
  [[{ requester: true }], 'ann', true],
  [[{ requester: true }], undefined, false],
  [[{ requester: true, ids: ['lead'] }], 'ann', true],
  [[{ ids: ['ann'] }], 'ann', false],
  [[{ requester: true }, { ids: ['lead'] }, { notRequester: true }], 'ann', true],
  [[{ requester: true }, { quorum: 1 }], 'ann', false],
])('canRequesterAnswer under %j for the user %s is %s', (approvers, userId, expected) => {
  expect(canRequesterAnswer({ approvers, userId })).toBe(expected);
});

it('counts the requester towards a quorum, and refuses requester with notRequester', () => {
  const createMonitor = (approvers) =>
    new GateMonitor({
      agentProfile: { agentId: 'support', allowedTools: ['pay'] },
      tools: { pay: { askWhen: 'always', approvers } },
    });
  expect(() => createMonitor({ ids: ['lead'], requester: true, quorum: 2 })).not.toThrow();
  expect(() => createMonitor({ ids: ['lead'], requester: true, quorum: 3 })).toThrow('quorum');
  expect(() => createMonitor({ requester: true, notRequester: true })).toThrow('cannot both');
});
