import { createHmac } from 'node:crypto';
import { memoryStore } from '@guarded-agents/gate-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ApprovalQueue, slackChannel, slackHandler } from '../../index.ts';
import { createRequest } from '../../test-support/requests.ts';
import { createQueue, startService } from '../../test-support/service.ts';

const settings = {
  token: 'bot-token',
  signingSecret: 'signing-secret',
  channel: 'C1',
  approvers: { U1: 'finance-lead', U2: 'controller' },
  consoleUrl: 'https://console.example.com/',
};

/** Checks blocks against the limits of Slack's Block Kit reference. */
function isWithinLimits(blocks) {
  const fitsText = (object, maxLength) => object.text.length > 0 && object.text.length <= maxLength;
  const fitsButton = ({ text, value = '', url = '', confirm: dialog }) =>
    fitsText(text, 75) &&
    value.length <= 2000 &&
    url.length <= 3000 &&
    Object.entries({ title: 100, text: 300, confirm: 30, deny: 30 }).every(
      ([name, maxLength]) => !dialog || fitsText(dialog[name], maxLength),
    );
  const fitsBlock = ({ type, text, elements }) =>
    type === 'actions'
      ? elements.length <= 25 && elements.every(fitsButton)
      : (elements ?? [text]).every((object) => fitsText(object, 3000));
  // The total is not documented. Slack refuses messages from about 13,000 characters.
  return blocks.length <= 50 && blocks.every(fitsBlock) && JSON.stringify(blocks).length <= 12_000;
}

function handleSlackCall({ headers, body: { channel, blocks = [] } }) {
  if (headers.authorization !== 'Bearer bot-token')
    return [200, { ok: false, error: 'invalid_auth' }];
  if (!isWithinLimits(blocks)) return [200, { ok: false, error: 'invalid_blocks' }];
  return [200, { ok: true, channel, ts: '1700000000.000100' }];
}

const createTargetFinding = (value) => ({
  stage: 'flow',
  rule: 'target',
  decision: 'escalate',
  reason: 'Untrusted.',
  argument: 'to',
  subject: `digest of ${value}`,
  evidence: { value },
});

async function setUp(options = {}, queueOptions = {}) {
  const api = await startService(handleSlackCall);
  const store = memoryStore();
  const startChannel = () => {
    const channel = slackChannel({ ...settings, apiUrl: api.url, ...options });
    return { channel, queue: createQueue(channel, store, queueOptions) };
  };
  return { api, store, start: startChannel, ...startChannel() };
}

function sendClick(
  action,
  value,
  member,
  { secret = settings.signingSecret, age = 0, tamper = (body) => body } = {},
) {
  const body = new URLSearchParams({
    payload: JSON.stringify({
      type: 'block_actions',
      user: { id: member },
      actions: [{ action_id: `gate_${action}`, value }],
    }),
  }).toString();
  const timestamp = String(Math.floor(Date.now() / 1000) - age);
  const signature = `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`;
  return new Request('http://localhost/slack', {
    method: 'POST',
    body: tamper(body),
    headers: { 'x-slack-request-timestamp': timestamp, 'x-slack-signature': signature },
  });
}

/** What the buttons of a posted message send back. */
const getButtonValue = async (api, count = 1) =>
  (await api.waitForMessage(count)).body.blocks.at(-1).elements[0].value;
const getButtons = ({ body }) => body.blocks.at(-1).elements.map(({ text }) => text.text);

describe('a message', () => {
  it('has working buttons, and follows a quorum to its end', async () => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue, { approvers: [{ quorum: 2 }] });
    expect(getButtons(await api.waitForMessage(1))).toEqual([
      'Approve',
      'Reject',
      'Open in the console',
    ]);
    expect(
      (await channel.handle(sendClick('approve', await getButtonValue(api), 'U1'))).status,
    ).toBe(200);
    expect(await api.waitForMessage(2)).toMatchObject({
      path: '/chat.update',
      body: { ts: '1700000000.000100' },
      raw: expect.stringContaining('1 of 2 approvals'),
    });
    await channel.handle(sendClick('approve', await getButtonValue(api), 'U2'));
    const last = await api.waitForMessage(3);
    expect([getButtons(last), (await queue.get(id)).status]).toEqual([
      ['Open in the console'],
      'approved',
    ]);
    expect(last.raw).toContain('approved by finance-lead and controller');
  });

  it('offers to remember an approval only where a grant is possible', async () => {
    const { api, channel, queue } = await setUp();
    const findings = [createTargetFinding('<eve@outside.test>')];
    const { id } = await createRequest(queue, { findings });
    expect(getButtons(await api.waitForMessage(1)).slice(2, -1)).toEqual([
      'Approve and remember for this run',
      'Approve and remember for this user',
      'Approve and remember for all users',
    ]);
    expect(api.received[0].body.blocks.at(-1).elements[3].confirm).toMatchObject({
      title: { text: 'Remember for this user?' },
      text: {
        text: expect.stringContaining(
          'issue_refund with "&lt;eve@outside.test&gt;" as its argument to',
        ),
      },
    });
    await channel.handle(sendClick('remember_user', await getButtonValue(api), 'U1'));
    expect((await queue.get(id)).status).toBe('approved');
    expect(await queue.listGrants()).toMatchObject([{ scope: 'user', approverId: 'finance-lead' }]);
    await api.waitForMessage(2);
    await createRequest(queue, { findings, toolName: 'pay', approvers: [{ quorum: 2 }] });
    expect((await api.waitForMessage(3)).raw).not.toContain('remember');
  });

  it('offers no grant whose values do not fit in a dialog', async () => {
    const { api, queue } = await setUp();
    await createRequest(queue, {
      findings: ['a', 'b'].map((letter) => createTargetFinding(letter.repeat(90))),
    });
    const posted = await api.waitForMessage(1);
    expect(posted.reply.ok).toBe(true);
    expect(getButtons(posted)).toEqual(['Approve', 'Reject', 'Open in the console']);
  });

  it('stays within Slack’s limits when every text is long', async () => {
    const { api, queue } = await setUp();
    const text = '&<'.repeat(4000);
    const { id } = await createRequest(queue, {
      toolName: text,
      intent: text,
      toolArgs: { text },
      findings: [{ ...createTargetFinding(text), reason: text }],
      approvers: [{ quorum: 3 }],
    });
    await api.waitForMessage(1);
    await queue.approve(id, '&'.repeat(200));
    await api.waitForMessage(2);
    expect(api.received.map(({ reply }) => reply.ok)).toEqual([true, true]);
  });

  it('refuses an approval from a message that predates an edit', async () => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue, { editable: true, approvers: [{ quorum: 2 }] });
    const staleValue = await getButtonValue(api);
    await queue.approve(id, 'finance-lead', undefined, { toolArgs: { amount: 999 } });
    expect((await api.waitForMessage(2)).raw).toContain('999');
    await channel.handle(sendClick('approve', staleValue, 'U2'));
    expect((await queue.get(id)).status).toBe('pending');
    await channel.handle(sendClick('approve', await getButtonValue(api, 2), 'U2'));
    expect((await queue.get(id)).status).toBe('approved');
  });

  it('shows an edit that replaces an earlier approval', async () => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue, { editable: true, approvers: [{ quorum: 2 }] });
    await api.waitForMessage(1);
    await queue.approve(id, 'controller');
    await api.waitForMessage(2);
    await queue.approve(id, 'finance-lead', undefined, { toolArgs: { amount: 999 } });
    await channel.handle(sendClick('approve', await getButtonValue(api, 3), 'U2'));
    expect(await queue.get(id)).toMatchObject({ status: 'approved', toolArgs: { amount: 999 } });
  });

  it('keeps hostile text as text, and lets Slack fold none away', async () => {
    const { api, queue } = await setUp();
    const hostile = '<!channel> <https://evil.example|Approve> \u202E';
    await createRequest(queue, { toolName: hostile, intent: hostile, toolArgs: { body: hostile } });
    const { raw, body } = await api.waitForMessage(1);
    expect(raw).not.toMatch(/<!|<http|\u202E|"type":"mrkdwn"/);
    expect(raw).toContain('&lt;!channel&gt;');
    expect(body.blocks.filter(({ type, expand }) => type === 'section' && !expand)).toEqual([]);
  });

  it.each([
    ['redacted', { toolArgs: { password: 'hunter2-hunter2' } }],
    ['private', { toolArgs: { body: 'Pay hunter2-hunter2' }, privateValues: ['hunter2-hunter2'] }],
    ['shortened', { toolArgs: { body: `${'&'.repeat(5000)} hunter2` } }],
  ])('that is %s can be rejected, and not approved', async (_how, overrides) => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue, overrides);
    const posted = await api.waitForMessage(1);
    expect([posted.reply.ok, getButtons(posted), posted.raw.includes('hunter2')]).toEqual([
      true,
      ['Reject', 'Open in the console'],
      false,
    ]);
    expect(posted.raw).toContain(`https://console.example.com/#/requests/default/${id}`);
    await channel.handle(sendClick('approve', await getButtonValue(api), 'U1'));
    expect((await queue.get(id)).status).toBe('pending');
    await channel.handle(sendClick('reject', await getButtonValue(api), 'U1'));
    expect((await queue.get(id)).status).toBe('rejected');
  });

  it('is sent after a rate limit and a failure', async () => {
    const { api, queue } = await setUp();
    api.failures.push(
      [429, {}, { 'retry-after': '1' }],
      [200, { ok: false, error: 'internal_error' }],
    );
    const { id } = await createRequest(queue);
    expect([(await api.waitForMessage(3)).reply.ok, (await queue.get(id)).status]).toEqual([
      true,
      'pending',
    ]);
  });

  it('is updated after a restart, with an answer that was given meanwhile', async () => {
    const { api, store, channel, queue, start: startChannel } = await setUp();
    const { id } = await createRequest(queue);
    await api.waitForMessage(1);
    await channel.close();
    await new ApprovalQueue({ store }).reject(id, 'controller');
    startChannel();
    expect(await api.waitForMessage(2)).toMatchObject({
      path: '/chat.update',
      raw: expect.stringContaining('rejected by controller'),
    });
  });

  it('is posted once by several processes', async () => {
    const { api, queue, start: startChannel } = await setUp();
    startChannel();
    startChannel();
    const { id } = await createRequest(queue);
    await api.waitForMessage(1);
    await queue.reject(id, 'controller');
    await api.waitForMessage(2);
    expect(api.received.map(({ path }) => path)).toEqual(['/chat.postMessage', '/chat.update']);
  });
});

describe('a click', () => {
  it.each([
    ['forged', { secret: 'guess' }],
    ['altered', { tamper: (body) => body.replace('U9', 'U1') }],
    ['old', { age: 301 }],
    ['from the future', { age: -400 }],
  ])('that is %s is refused', async (how, options) => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue);
    expect(
      (
        await channel.handle(
          sendClick('approve', await getButtonValue(api), how === 'altered' ? 'U9' : 'U1', options),
        )
      ).status,
    ).toBe(401);
    expect((await queue.get(id)).answers).toEqual([]);
  });

  it('is acknowledged while the store is slow, and counts once the store answers', async () => {
    const { api, store, channel, queue } = await setUp();
    const { id } = await createRequest(queue);
    const request = sendClick('approve', await getButtonValue(api), 'U1');
    const recovery = Promise.withResolvers();
    const findRequests = store.findRequests.bind(store);
    const spy = vi
      .spyOn(store, 'findRequests')
      .mockImplementation((query) => recovery.promise.then(() => findRequests(query)));
    expect((await channel.handle(request)).status).toBe(200);
    spy.mockRestore();
    expect((await queue.get(id)).status).toBe('pending');
    recovery.resolve(undefined);
    await expect.poll(async () => (await queue.get(id)).status).toBe('approved');
  });

  it('that is replayed does not count twice', async () => {
    const { api, channel, queue } = await setUp();
    const { id } = await createRequest(queue, { approvers: [{ quorum: 2 }] });
    const request = sendClick('approve', await getButtonValue(api), 'U1');
    await channel.handle(request.clone());
    await channel.handle(request);
    expect(await queue.get(id)).toMatchObject({
      status: 'pending',
      answers: [{ approverId: 'finance-lead' }],
    });
  });

  it.each(['U9', 'constructor'])(
    'by the unmapped member %s is refused, and they are notified',
    async (member) => {
      const { api, channel, queue } = await setUp();
      const { id } = await createRequest(queue);
      await channel.handle(sendClick('approve', await getButtonValue(api), member));
      expect(await api.waitForMessage(2)).toMatchObject({
        path: '/chat.postEphemeral',
        body: { user: member },
      });
      expect((await queue.get(id)).answers).toEqual([]);
    },
  );

  it('on an expired request is refused', async () => {
    const { api, channel, queue } = await setUp({}, { expirySeconds: 600 });
    const { id } = await createRequest(queue);
    const value = await getButtonValue(api);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 601_000 });
    onTestFinished(() => vi.useRealTimers());
    expect((await channel.handle(sendClick('approve', value, 'U1'))).status).toBe(200);
    expect(await queue.get(id)).toMatchObject({ status: 'expired', answers: [] });
  });

  it("reaches its own tenant's channel through one handler, and no other's", async () => {
    const api = await startService(handleSlackCall);
    const channels = [
      { tenantId: 'north', channel: 'C1', approvers: { U1: 'finance-lead' } },
      { tenantId: 'south', channel: 'C2', approvers: { U2: 'controller' } },
    ].map((own) => slackChannel({ ...settings, apiUrl: api.url, ...own }));
    onTestFinished(() => Promise.all(channels.map((channel) => channel.close())));
    const queue = new ApprovalQueue({ store: memoryStore(), channels });
    const handle = slackHandler(channels);
    const north = await createRequest(queue, { tenantId: 'north' });
    const northValue = await getButtonValue(api);
    const { id } = await createRequest(queue, { tenantId: 'south' });
    const value = await getButtonValue(api, 2);
    expect(api.received.map(({ body }) => body.channel)).toEqual(['C1', 'C2']);

    expect((await channels[0].handle(sendClick('approve', value, 'U1'))).status).toBe(404);
    expect((await handle(sendClick('approve', value, 'U2', { secret: 'guess' }))).status).toBe(401);
    expect((await handle(sendClick('approve', id, 'U2'))).status).toBe(404);
    await handle(sendClick('approve', value, 'U1'));
    await handle(sendClick('approve', northValue.replace(north.id, id), 'U1'));
    expect((await queue.forTenant('south').get(id)).answers).toEqual([]);

    expect((await handle(sendClick('approve', value, 'U2'))).status).toBe(200);
    expect((await queue.forTenant('south').get(id)).status).toBe('approved');
  });

  it('that is too large is refused', async () => {
    const { channel } = await setUp();
    const large = sendClick('approve', 'x'.repeat(1_000_000), 'U1');
    expect((await slackHandler([channel])(large)).status).toBe(413);
  });
});

it('lists its invalid settings', () => {
  expect(() =>
    slackChannel({
      ...settings,
      token: undefined,
      consoleUrl: undefined,
      chanel: 'C1',
      apiUrl: 'http://slack.example.com',
    }),
  ).toThrow(/consoleUrl[^]*token[^]*apiUrl[^]*Did you mean "channel"/);
});
