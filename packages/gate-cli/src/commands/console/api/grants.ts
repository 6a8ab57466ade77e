import type { GrantPage } from '@guarded-agents/console';
import type { Store } from '@guarded-agents/gate-core';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { Hono } from 'hono';
import { z } from 'zod';
import {
  integerParameter,
  pageLimit,
  parseBody,
  parseQuery,
  tenantQuery,
  type SignedIn,
} from './request-input.ts';

const listQuery = tenantQuery.extend({ after: integerParameter.default(0), limit: pageLimit });

/** A revocation only causes more requests, so every approver of the tenant may revoke. */
export function createGrantRoutes(store: Store): Hono<SignedIn> {
  const queue = new ApprovalQueue({ store });
  return new Hono<SignedIn>()
    .get('/', async (context) => {
      const { tenantId, after, limit } = parseQuery(context, listQuery);
      const grants = (await queue.forTenant(tenantId).listGrants()).reverse();
      const end = after + limit;
      return context.json({
        grants: grants.slice(after, end),
        total: grants.length,
        next: end < grants.length ? String(end) : undefined,
      } satisfies GrantPage);
    })
    .post('/:id/revoke', async (context) => {
      const tenant = queue.forTenant(parseQuery(context, tenantQuery).tenantId);
      await parseBody(context, z.strictObject({}));
      const { approverId } = context.get('approver');
      return context.json(await tenant.revokeGrant(context.req.param('id'), approverId));
    });
}
