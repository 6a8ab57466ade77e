import type { StopList } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import {
  disableAgent,
  enableAgent,
  listEmergencyStops,
  type StopChange,
} from '@guarded-agents/gate-enforcement';
import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { HttpError, parseBody, parseQuery, tenantQuery, type SignedIn } from './request-input.ts';

const stopBody = z.strictObject({
  agentId: z.string(),
  toolName: z.string().optional(),
  allTenants: z.boolean().optional(),
  reason: z.string().optional(),
});

async function parseStopChange(context: Context<SignedIn>): Promise<StopChange> {
  const { approverId, operator, tenants } = context.get('approver');
  const { tenantId } = parseQuery(context, tenantQuery);
  if (!operator)
    throw new HttpError(403, 'not-an-operator', `"${approverId}" does not have the operator role.`);
  const { allTenants, ...change } = await parseBody(context, stopBody);
  if (allTenants && tenants !== 'all')
    throw new HttpError(403, 'foreign-tenant', 'allTenants needs an operator of all tenants.');
  return { ...change, tenantId: allTenants ? undefined : tenantId, operatorId: approverId };
}

export function createStopRoutes(store: Store): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .get('/', async (context) => {
      const { tenantId } = parseQuery(context, tenantQuery);
      const all = await listEmergencyStops(store);
      const stops = all.filter((stop) => (stop.tenantId ?? tenantId) === tenantId);
      return context.json({ stops } satisfies StopList);
    })
    .post('/disable', async (context) =>
      context.json(await disableAgent(store, await parseStopChange(context))),
    )
    .post('/enable', async (context) => {
      if (await enableAgent(store, await parseStopChange(context))) return context.json({});
      throw new HttpError(404, 'not-found', 'Nothing is disabled with exactly this scope.');
    });
}
