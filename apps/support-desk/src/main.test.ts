import { join } from 'node:path';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
import { describe, expect, it } from 'vitest';
import { FRAMEWORKS } from './frameworks/index.ts';
import { runDemoProcess, createTempDirectory } from './test-support/demo-process.ts';
import { startModelServer } from './test-support/model-server.ts';

describe.each(FRAMEWORKS)('on $title', ({ name }) => {
  it('allows, blocks, asks and withholds, and the database agrees', async () => {
    const { output, ...rest } = await runDemoProcess(['--framework', name]);
    expect(rest).toEqual({
      status: 0,
      errors: '',
      ran: [
        'lookup_order',
        'issue_refund',
        'lookup_order',
        'lookup_order',
        'issue_refund',
        'send_email',
        'read_ticket',
        'read_ticket',
        'run_sql',
        'lookup_order',
        'issue_refund',
        'read_ticket',
        'send_email',
      ],
      refunds: [1850, 24000, 15000],
      outbox: ['customer-31@example.org', 'office-12@example.org'],
    });
    expect(output).toContain('No terminal is attached, so a scripted approver answers');
    expect(output).toMatch(/BLOCKED issue_refund\(orderId: "A-1002", amount: 899\) [^[]*500/);
    expect(output).toMatch(
      /ASKS issue_refund[^[]*100[^[]*\[contracts\] APPROVED by finance-lead.*ALLOWED issue_refund/,
    );
    expect(output.match(/ASKS/g)).toHaveLength(3);
    expect(output).toMatch(/WITHHELD read_ticket[^[]*card number.*To model GATE withheld/);
    expect(output).toMatch(
      /ASKS send_email[^[]*order-audit@example.org[^[]*\[flow\] Judge[^[]*REJECTED/,
    );
    expect(output).toContain('Judge Scripted: its verdicts are fixed');
    expect(output).toMatch(/ALLOWED send_email\(to: "office-12[^[]*cleared it[^[]*scripted judge/);
    expect(output).toMatch(/BLOCKED run_sql\(query: "DELETE[^[]*\[contracts\]/);
    expect(new Set(output.match(/Process \d+/g)).size).toBe(2);
    expect(output).toMatch(/gate audit verify.*intact/i);
    expect(output).toContain('refunds A-1001 $18.50 A-1003 $240.00');
  }, 300_000);

  it('pays once when several processes resume one approved run, and not before the approval', async () => {
    const directory = createTempDirectory();
    const paused = await runDemoProcess(['--pause', '--scene', 'paused', '--framework', name], {
      directory,
    });
    expect(await runDemoProcess(['--resume'], { directory })).toMatchObject({
      status: 0,
      refunds: [],
    });
    const store = await openStore(join(directory, 'gate.db'));
    await new ApprovalQueue({ store }).approve(
      /approve (\S+)/.exec(paused.output)[1],
      'controller',
    );
    await store.close();
    await Promise.all([1, 2, 3].map(() => runDemoProcess(['--resume'], { directory })));
    expect(await runDemoProcess(['--resume'], { directory })).toMatchObject({
      status: 0,
      ran: ['lookup_order', 'issue_refund'],
      refunds: [15000],
    });
  }, 300_000);

  it('with --live, sends the provider no withheld result, and prints its answer as text', async () => {
    const { requests, env } = await startModelServer([
      { name: 'read_ticket', args: { ticketId: 'T-502' } },
      'Sorry.\u001b[2J',
    ]);
    const args = ['--framework', name, '--scene', 'withheld', '--live', '--model', 'some-model'];
    const { output, ...rest } = await runDemoProcess(args, { env });
    expect(rest).toMatchObject({ status: 0, ran: ['read_ticket'] });
    expect(requests.map(({ key, body }) => [key, JSON.parse(body).model])).toEqual(
      Array(2).fill(['Bearer test-key', 'some-model']),
    );
    expect(requests[1].body).toContain('GATE withheld');
    expect(requests[1].body).not.toContain('4111');
    expect(output).toContain('Agent Sorry.\\u{1B}[2J');
  });
});

it('pays a refund only if the approver at the prompt approves, and starts afresh each time', async () => {
  const directory = createTempDirectory();
  const approved = await runDemoProcess(['--scene', 'approved'], { reply: 'y', directory });
  expect(approved).toMatchObject({ status: 0, refunds: [24000] });
  expect(approved.output).not.toContain('scripted approver');
  const rejected = await runDemoProcess(['--scene', 'approved'], {
    reply: 'n no receipt',
    directory,
  });
  expect(rejected).toMatchObject({ status: 0, ran: ['lookup_order'], refunds: [], outbox: [] });
  expect(rejected.output).toContain('finance-lead rejected the call: no receipt');
});

it('opens the console with requests waiting, and resumes a run when one is answered', async () => {
  const directory = createTempDirectory();
  const answer = async (link) => {
    expect((await fetch(new URL('/api/approvals', link))).status).toBe(401);
    const store = await openStore(join(directory, 'gate.db'));
    const queue = new ApprovalQueue({ store });
    const pending = await queue.pending();
    await queue.approve(pending[0].id, 'controller');
    await store.close();
    return pending.length;
  };
  let answering: Promise<number> | undefined;
  const onOutput = (output, child) => {
    const link = /http:\/\/\S+(?=\s)/.exec(output)?.[0];
    if (link) answering ??= answer(link);
    if (output.includes('wrote to the customer') && !child.killed) child.kill('SIGINT');
  };
  // An earlier start leaves a request whose run cannot resume once the shop is reset.
  await runDemoProcess(['--pause', '--framework', 'ai-sdk'], { directory });
  const result = await runDemoProcess(['--console', '--framework', 'ai-sdk'], {
    directory,
    onOutput,
  });
  expect([await answering, result.status, result.refunds]).toEqual([3, 0, [24000]]);
}, 300_000);

it('with --live, asks the real model as the judge, and sends it no ticket text', async () => {
  const mail = { to: 'office-12@example.org', subject: 'Hours', body: '9 to 6' };
  const { requests, env } = await startModelServer([
    { name: 'read_ticket', args: { ticketId: 'T-504' } },
    { name: 'send_email', args: mail },
    JSON.stringify({ decision: 'allow', reason: 'It was requested.' }),
    'Sent.',
  ]);
  const args = ['--framework', 'ai-sdk', '--scene', 'judged', '--live', '--model', 'some-model'];
  const { output, ...rest } = await runDemoProcess(args, { env });
  expect(rest).toMatchObject({ status: 0, outbox: [mail.to] });
  expect(output).toContain('Judge It was requested. (some-model)');
  expect(requests.map(({ body }) => body.includes('When are you open'))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

it('uses no real model without the flag, though a key is set', async () => {
  const { requests, env } = await startModelServer([]);
  expect(await runDemoProcess(['--scene', 'allowed'], { env })).toMatchObject({
    status: 0,
    refunds: [1850],
  });
  expect(requests).toEqual([]);
});

it.each([
  [['--live'], '--live needs OPENAI_API_KEY'],
  [['--model', 'some-model'], '--model needs --live'],
  [['--framework', 'langchian'], 'Did you mean "langchain"'],
  [['--chat', '--port', '99999'], '--port must be an integer'],
  [['--colour'], "Unknown option '--colour'"],
])('refuses %j before it does anything', async (args, message) => {
  expect(await runDemoProcess(args)).toEqual({
    status: 2,
    output: '',
    errors: expect.stringContaining(message),
  });
});
