import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoryStore } from '@guarded-agents/gate-core';
import { Webhook } from 'standardwebhooks';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { pagerDutyChannel, webhookChannel } from '../../index.ts';
import { createRequest } from '../../test-support/requests.ts';
import { createQueue, startService } from '../../test-support/service.ts';

afterEach(() => vi.useRealTimers());

/** Moves the clock past any wait for a retry. */
function advanceHours(hours) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * 3600_000 });
}

describe('PagerDuty', () => {
  const routingKey = 'r'.repeat(32);
  function startPagerDuty({ raw, body: { routing_key, event_action, dedup_key, payload } }) {
    const described =
      payload?.source &&
      Buffer.byteLength(payload.summary) <= 1024 &&
      ['critical', 'error', 'warning', 'info'].includes(payload.severity);
    const valid =
      routing_key.length === 32 &&
      dedup_key.length <= 255 &&
      Buffer.byteLength(raw) <= 512_000 &&
      (event_action === 'resolve' || described);
    return valid ? [202, { status: 'success', dedup_key }] : [400, { status: 'invalid event' }];
  }

  it.each([
    [
      { toolArgs: { amount: 250, password: 'hunter2' } },
      { toolArgs: { amount: 250, password: '[redacted]' }, complete: false },
    ],
    [
      { toolName: '語'.repeat(2000), toolArgs: { body: '語'.repeat(200_000) } },
      { complete: false },
    ],
    [
      { toolArgs: { 'a\u200B': 'C:\\users\u202E\n' } },
      { toolArgs: { 'a\\u200b': 'C:\\users\\u202e\n' }, complete: true },
    ],
    [{}, { toolArgs: { amount: 250 }, complete: true }],
  ])('gets an alert within its limits, and its resolution (%#)', async (overrides, details) => {
    const api = await startService(startPagerDuty);
    const queue = createQueue(pagerDutyChannel({ routingKey, url: api.url }), memoryStore());
    const { id } = await createRequest(queue, overrides);
    const raised = await api.waitForMessage(1);
    expect(raised).toMatchObject({
      status: 202,
      body: { event_action: 'trigger', payload: { custom_details: details } },
    });
    await queue.approve(id, 'finance-lead');
    expect(await api.waitForMessage(2)).toMatchObject({
      status: 202,
      body: { event_action: 'resolve', dedup_key: raised.body.dedup_key },
    });
  });

  it('is not sent again an event that it called invalid', async () => {
    const [api, store] = [await startService(startPagerDuty), memoryStore()];
    const first = pagerDutyChannel({ routingKey, url: api.url });
    api.failures.push([400]);
    const { id } = await createRequest(createQueue(first, store));
    await api.waitForMessage(1);
    await first.close();
    advanceHours(2);
    const queue = createQueue(pagerDutyChannel({ routingKey, url: api.url }), store);
    const later = await createRequest(queue);
    expect((await api.waitForMessage(2)).body.dedup_key).toContain(later.id);
    expect((await queue.get(id)).status).toBe('pending');
  });

  it('receives undelivered events from the next process', async () => {
    const [api, store] = [await startService(startPagerDuty), memoryStore()];
    const first = pagerDutyChannel({ routingKey, url: api.url });
    api.failures.push([503]);
    const { id } = await createRequest(createQueue(first, store));
    await api.waitForMessage(1);
    await first.close();
    advanceHours(1);
    const queue = createQueue(pagerDutyChannel({ routingKey, url: api.url }), store);
    expect([(await api.waitForMessage(2)).status, (await queue.get(id)).status]).toEqual([
      202,
      'pending',
    ]);
  });
});

describe('a webhook', () => {
  const createSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

  it("passes the specification's own verifier under each secret, and keeps its id on a retry", async () => {
    const secret = [createSecret(), createSecret()];
    const api = await startService(() => [204]);
    const queue = createQueue(webhookChannel({ url: api.url, secret }), memoryStore());
    api.failures.push([503, {}, { 'retry-after': '1' }]);
    const { id } = await createRequest(queue, { toolArgs: { note: 'Grüße' } });
    await api.waitForMessage(2);
    await queue.reject(id, 'controller');
    await api.waitForMessage(3);
    for (const key of secret) {
      const events = api.received.map(({ raw, headers }) => new Webhook(key).verify(raw, headers));
      expect(events.map(({ type, data }) => `${type} ${data.status}`)).toEqual([
        'approval.requested pending',
        'approval.requested pending',
        'approval.resolved rejected',
      ]);
    }
    expect(new Set(api.received.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
  });

  it('follows no redirect, and stops at 410', async () => {
    const [api, store] = [await startService(() => [410]), memoryStore()];
    const channel = webhookChannel({ url: `${api.url}/hook`, secret: createSecret() });
    const queue = createQueue(channel, store);
    api.failures.push([307, {}, { location: '/elsewhere' }]);
    const requests = [
      await createRequest(queue),
      await createRequest(queue),
      await createRequest(queue),
    ];
    const { namespace } = channel.createDocument(requests[2]);
    await vi.waitUntil(
      () => store.findDocuments({ namespace }).every(({ value }) => value.failures > 0),
      { timeout: 30_000 },
    );
    expect(api.received.map(({ path, status }) => [path, status].join(' '))).toEqual([
      '/hook 307',
      '/hook 410',
    ]);
    expect(await queue.pending()).toHaveLength(3);
  });

  it.each([
    [429, 1],
    [502, 1],
    [504, 1],
    [500, 2],
  ])('that answers %i gets %i of two messages before the first retry', async (status, count) => {
    const api = await startService(() => [status]);
    const channel = webhookChannel({ url: api.url, secret: createSecret() });
    const queue = createQueue(channel, memoryStore());
    await Promise.all([createRequest(queue), createRequest(queue)]);
    await api.waitForMessage(count);
    await sleep(100);
    await channel.close();
    expect(api.received).toHaveLength(count);
  });

  it('is notified of a request that expired while no process ran', async () => {
    const [api, store, secret] = [await startService(() => [200]), memoryStore(), createSecret()];
    const first = webhookChannel({ url: api.url, secret });
    await createRequest(createQueue(first, store, { expirySeconds: 600 }));
    await api.waitForMessage(1);
    await first.close();
    advanceHours(1);
    createQueue(webhookChannel({ url: api.url, secret }), store);
    expect((await api.waitForMessage(2)).body.data.status).toBe('expired');
  });

  it.each([
    [{ url: 'http://example.com', secret: createSecret() }, 'https'],
    [{ url: 'https://example.com', secret: 'short' }, 'whsec_'],
  ])('refuses unsafe settings (%#)', (options, words) => {
    expect(() => webhookChannel(options)).toThrow(words);
  });
});

it("times a retry by the store's clock, not the process's", async () => {
  const webhook = await startService(() => [200]);
  webhook.failures.push([500]);
  const store = memoryStore();
  const storeTime = Date.now() - 600_000;
  vi.spyOn(store, 'now').mockReturnValue(storeTime);
  const commit = vi.spyOn(store, 'commit');
  const secret = `whsec_${Buffer.alloc(24).toString('base64')}`;
  await createRequest(createQueue(webhookChannel({ url: webhook.url, secret }), store));
  const { value } = await vi.waitUntil(
    () =>
      commit.mock.calls
        .flatMap(([changes]) => changes.documents)
        .find((document) => document.value['failures'] === 1),
    { timeout: 30_000 },
  );
  expect(value['notBefore'] - storeTime).toBeLessThan(10_000);
});
