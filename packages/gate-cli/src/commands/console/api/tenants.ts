import type { TenantList } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import { withTimeout } from '@guarded-agents/gate-core/internal';
import { Hono } from 'hono';
import type { LogIndex } from '../search/log-index.ts';
import type { SignedIn } from './request-input.ts';

/** The inbox needs this route, so it does not wait for a long log to be indexed. */
const INDEX_TIMEOUT_MS = 250;

export function createTenantRoutes(store: Store, index: LogIndex): Hono<SignedIn> {
  /** A tenant with no audit log is known only from its requests, so it is kept once seen. */
  const knownTenants = new Set<string>();

  async function listKnownTenants(pending: ReadonlySet<string>): Promise<string[]> {
    await withTimeout(index.update(), INDEX_TIMEOUT_MS, () => undefined);
    for (const id of [...pending, ...index.listTenants()]) knownTenants.add(id);
    return knownTenants.size > 0 ? [...knownTenants].sort() : ['default'];
  }

  return new Hono<SignedIn>().get('/', async (context) => {
    const { tenants } = context.get('approver');
    const pending = new Set(tenants === 'all' ? await store.pendingTenants() : tenants);
    const ids = tenants === 'all' ? await listKnownTenants(pending) : [...pending];
    const describeTenant = async (id: string) => ({
      id,
      waiting: pending.has(id) && (await store.countPending(id, 1)) > 0,
    });
    const list: TenantList = { tenants: await Promise.all(ids.map(describeTenant)) };
    return context.json(list);
  });
}
