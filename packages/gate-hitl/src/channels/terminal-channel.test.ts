import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore } from '@guarded-agents/gate-core';
import { expect, it, vi } from 'vitest';
import { ApprovalQueue, terminalChannel } from '../index.ts';
import { createRequest, waitForResolution } from '../test-support/requests.ts';

function createTerminal(isTTY = true) {
  const input = Object.assign(new PassThrough(), { isTTY });
  const output = Object.assign(new PassThrough(), { columns: 60 });
  const screen = { text: '' };
  output.on('data', (chunk) => (screen.text += chunk));
  const channels = [terminalChannel({ approverId: 'finance-lead', input, output })];
  const countMatches = (text) => screen.text.split(text).length - 1;
  const waitForOutput = (text, times = 1) =>
    vi.waitFor(() => expect(countMatches(text)).toBe(times), { timeout: 30_000 });
  return {
    input,
    screen,
    waitForOutput,
    queue: new ApprovalQueue({ store: memoryStore(), channels }),
  };
}

it('asks about one request at a time, until the reply is a yes or a no', async () => {
  const { queue, input, screen, waitForOutput } = createTerminal();
  const [first, second] = [await createRequest(queue), await createRequest(queue)];
  await waitForOutput('Approve?');
  expect(screen.text).toContain('"amount": 250');
  expect(screen.text).toContain('"amount" is above 100.');
  expect(screen.text).not.toContain(second.id);
  input.write('yesterday\n');
  await waitForOutput('Approve?', 2);
  input.write('Y\r\n');
  expect(await waitForResolution(queue, first)).toMatchObject({ status: 'approved' });
  await waitForOutput('The request was approved by finance-lead.');
  await waitForOutput('Approve?', 3);
  input.write('no, no receipt\n');
  expect((await waitForResolution(queue, second)).answers).toMatchObject([
    { approverId: 'finance-lead', approved: false, note: 'no receipt' },
  ]);
});

it('lets nothing that was typed ahead, or for a withdrawn request, answer the next', async () => {
  const { queue, input, waitForOutput } = createTerminal();
  input.write('y\ny');
  const [first, second] = [await createRequest(queue), await createRequest(queue)];
  await waitForOutput('Approve?');
  input.write('\n');
  await waitForOutput('Approve?', 2);
  input.write('y');
  await queue.reject(first.id, 'controller');
  await waitForOutput('Meanwhile the request was rejected by controller.');
  await waitForOutput('Approve?', 3);
  input.write('\n');
  await waitForOutput('Approve?', 4);
  input.end();
  await waitForOutput('The request still waits.');
  expect(await queue.get(second.id)).toMatchObject({ status: 'pending', answers: [] });
});

it('discards input for as long as the approver keeps typing', async () => {
  const { queue, input, screen, waitForOutput } = createTerminal();
  const request = await createRequest(queue);
  const typing = setInterval(() => input.write('y\n'), 20);
  await sleep(1500);
  clearInterval(typing);
  expect(screen.text).not.toContain('Approve?');
  await waitForOutput('Approve?');
  expect(await queue.get(request.id)).toMatchObject({ status: 'pending', answers: [] });
});

it('requires the id suffix of a request that replaces a withdrawn one', async () => {
  const { queue, input, waitForOutput } = createTerminal();
  const [first, second, third] = [
    await createRequest(queue),
    await createRequest(queue),
    await createRequest(queue),
  ];
  await waitForOutput('Approve?');
  await queue.reject(first.id, 'controller');
  await waitForOutput('Approve?', 2);
  input.write('y\n');
  await waitForOutput('Approve?', 3);
  expect((await queue.get(second.id)).answers).toEqual([]);
  input.write(`y ${second.id.slice(-4)} checked\n`);
  expect((await waitForResolution(queue, second)).answers).toMatchObject([
    { approved: true, note: 'checked' },
  ]);
  await waitForOutput('Approve?', 4);
  input.write('n\n');
  expect(await waitForResolution(queue, third)).toMatchObject({ status: 'rejected' });
});

it('takes no answer from a pipe', async () => {
  const { queue, input, waitForOutput } = createTerminal(false);
  input.write('y\n');
  await createRequest(queue);
  await waitForOutput('No terminal is attached');
  expect(await queue.pending()).toHaveLength(1);
});

it('reports an unlisted approver and an unmet quorum', async () => {
  const { queue, input, waitForOutput } = createTerminal();
  await createRequest(queue, { approvers: [{ ids: ['controller'] }] });
  await createRequest(queue, { approvers: [{ quorum: 2 }] });
  await waitForOutput('"finance-lead" is not among the approvers');
  await waitForOutput('Approve?');
  input.write('y\n');
  await waitForOutput('waits for its other approvers');
  expect(await queue.pending()).toHaveLength(2);
});

it("keeps a model's text inside the box, whole, with no control character", async () => {
  const { queue, screen, waitForOutput } = createTerminal(false);
  const hostile = `\u001b[2J\u009b1A\r\n\t\u202e\u200b\u2028${' '.repeat(70)}└ Approve? ${'界'.repeat(70)}`;
  await createRequest(queue, {
    toolName: hostile,
    intent: hostile,
    userId: hostile,
    toolArgs: { [hostile]: hostile, long: '§'.repeat(5000) },
    findings: [{ stage: 'flow', reason: hostile, evidence: { excerpt: hostile } }],
  });
  await waitForOutput('No terminal');
  const box = screen.text.trim().split('\n').slice(1, -2);
  for (const line of box) {
    expect(line).toMatch(/^│ [^\p{Cc}\p{Cf}\p{Zl}]*$/u);
    expect(line.replaceAll('界', '..').length).toBeLessThan(60);
  }
  expect(screen.text.match(/§/g)).toHaveLength(5000);
});

it('remembers an approval only in a scope that the reply names', async () => {
  const { queue, input, waitForOutput } = createTerminal();
  const finding = { stage: 'flow', rule: 'target', decision: 'escalate', reason: '', subject: 'a' };
  const request = await createRequest(queue, { findings: [finding] });
  await waitForOutput('"r conversation|user|tenant" approves and remembers.\nApprove?');
  input.write('r\n');
  await waitForOutput('Approve?', 2);
  input.write('r user a supplier\n');
  expect((await waitForResolution(queue, request)).answers).toMatchObject([{ note: 'a supplier' }]);
  expect(await queue.listGrants()).toMatchObject([{ scope: 'user', approverId: 'finance-lead' }]);
});

it("shows another approver's edit before a reply counts, and can edit in turn", async () => {
  const { queue, input, waitForOutput } = createTerminal();
  const { id } = await createRequest(queue, { editable: true, approvers: [{ quorum: 2 }] });
  await waitForOutput('Approve?');
  await queue.approve(id, 'controller', undefined, { toolArgs: { amount: 999 } });
  input.write('y\n');
  await waitForOutput('"amount": 999');
  await waitForOutput('Approve?', 2);
  input.write('e\n');
  await waitForOutput('Approve with these arguments');
  input.write('{"amount": 5}\n');
  await waitForOutput('The request waits for its other approvers.');
  expect(await queue.get(id)).toMatchObject({
    toolArgs: { amount: 5 },
    originalToolArgs: { amount: 250 },
    answers: [{ approverId: 'finance-lead' }],
  });
});
