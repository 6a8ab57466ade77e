import { memoryStore } from '@guarded-agents/gate-core';
import { expect, it } from 'vitest';
import { ApprovalQueue, quorumProgress } from './index.ts';
import { createRequest } from './test-support/requests.ts';

// Each answer is "+approver" or "-approver", with the status or the error code that it leads to.
it.each([
  ['anyone answers by default', [], [['+customer-17', 'approved']]],
  [
    'only those named answer',
    [{ ids: ['a'] }],
    [
      ['+b', 'not-an-approver'],
      ['-b', 'not-an-approver'],
      ['+a', 'approved'],
    ],
  ],
  [
    'a quorum needs distinct approvers',
    [{ quorum: 2 }],
    [
      ['+a', 'pending'],
      ['+a', 'already-answered'],
      ['+b', 'approved'],
    ],
  ],
  [
    'one rejection ends a quorum',
    [{ quorum: 2 }],
    [
      ['+a', 'pending'],
      ['-b', 'rejected'],
      ['+c', 'already-resolved'],
    ],
  ],
  [
    'an approver may think again',
    [{ quorum: 2 }],
    [
      ['+a', 'pending'],
      ['-a', 'rejected'],
    ],
  ],
  [
    'the requester may reject but not approve',
    [{ notRequester: true }],
    [
      ['+customer-17', 'own-request'],
      ['-customer-17', 'rejected'],
    ],
  ],
  [
    'requester adds the run’s user to ids',
    [{ ids: ['a'], requester: true, quorum: 2 }],
    [
      ['+b', 'not-an-approver'],
      ['+customer-17', 'pending'],
      ['+a', 'approved'],
    ],
  ],
  [
    'every rule must be met',
    [{ ids: ['a', 'b'] }, { ids: ['c'] }],
    [
      ['+a', 'pending'],
      ['+b', 'pending'],
      ['+c', 'approved'],
    ],
  ],
  [
    'one approver may meet two rules',
    [{ ids: ['a'] }, { notRequester: true }],
    [['+a', 'approved']],
  ],
  [
    'a lax rule does not lift a strict one',
    [{}, { notRequester: true }],
    [
      ['+customer-17', 'pending'],
      ['+a', 'approved'],
    ],
  ],
])('%s', async (_name, approvers, answers) => {
  const queue = new ApprovalQueue({ store: memoryStore() });
  const { id } = await createRequest(queue, { approvers });
  for (const [answer, expected] of answers) {
    const outcome = await queue[answer[0] === '+' ? 'approve' : 'reject'](id, answer.slice(1)).then(
      ({ status }) => status,
      ({ code }) => code,
    );
    expect([answer, outcome]).toEqual([answer, expected]);
  }
});

it('lets nobody meet notRequester when the requester is unknown', async () => {
  const queue = new ApprovalQueue({ store: memoryStore() });
  const { id } = await createRequest(queue, {
    userId: undefined,
    approvers: [{ notRequester: true }],
  });
  await expect(queue.approve(id, 'a')).rejects.toMatchObject({ code: 'own-request' });
});

it('reports the progress of each rule', async () => {
  const queue = new ApprovalQueue({ store: memoryStore() });
  const { id } = await createRequest(queue, { approvers: [{ quorum: 2 }, { ids: ['b'] }] });
  expect(quorumProgress(await queue.approve(id, 'a'))).toEqual([
    { quorum: 2, approvedBy: ['a'] },
    { ids: ['b'], quorum: 1, approvedBy: [] },
  ]);
});
