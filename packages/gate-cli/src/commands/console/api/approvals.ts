import type { RequestDetails, RequestPage, RequestView } from '@guarded-agents/console';
import type { ApprovalRequest, JsonObject, Store } from '@guarded-agents/gate-core';
import { getRequestStatus, GRANT_SCOPES, isPlainObject } from '@guarded-agents/gate-core/internal';
import { ApprovalQueue, getGrantOffer, quorumProgress } from '@guarded-agents/gate-hitl';
import { Hono } from 'hono';
import { z } from 'zod';
import { toRequestJson } from '../../approvals/request-json.ts';
import { findExecution } from './execution.ts';
import {
  parseBody,
  pageLimit,
  parseQuery,
  HttpError,
  tenantQuery,
  type SignedIn,
} from './request-input.ts';

const cursor = z
  .string()
  .regex(/^\d{1,15}\../, 'Expected the "next" of a page')
  .transform((text) => ({ createdAt: parseInt(text), id: text.slice(text.indexOf('.') + 1) }));
const listQuery = tenantQuery.extend({ after: cursor.optional(), limit: pageLimit });
// Being strict, it refuses a body that tries to say who answers.
const rejection = z.strictObject({ note: z.string().optional() });
const approval = rejection.extend({
  remember: z.enum(GRANT_SCOPES).optional(),
  toolArgs: z.custom<JsonObject>(isPlainObject, 'Expected an object').optional(),
  // A client that sends none has seen no edit, so it must not approve edited arguments.
  editCount: z.int().nonnegative().default(0),
});

/** Bounds the cost of counting a long queue. */
const MAX_COUNTED = 1000;

const toRequestView = (request: ApprovalRequest): RequestView => ({
  ...(toRequestJson(request) as Omit<RequestView, 'quorum'>),
  quorum: quorumProgress(request),
  grantOffer: getGrantOffer(request),
});

export function createApprovalRoutes(store: Store): Hono<SignedIn> {
  const queue = new ApprovalQueue({ store });

  async function readPendingPage(
    query: Omit<z.infer<typeof listQuery>, 'tenant'> & { tenantId: string },
  ) {
    const { tenantId, limit } = query;
    const open: ApprovalRequest[] = [];
    for (let { after } = query, full = true; full && open.length <= limit;) {
      const stored = await store.findRequests({
        tenantId,
        status: 'pending',
        after,
        limit: limit + 1,
      });
      const overdue = stored.filter(
        (request) => getRequestStatus(request, store.now()) !== 'pending',
      );
      // Reading one records its expiry, so that no later page has to step over it.
      await Promise.all(overdue.map(({ id }) => queue.forTenant(tenantId).get(id)));
      open.push(...stored.filter((request) => !overdue.includes(request)));
      [after, full] = [stored.at(-1), stored.length > limit];
    }
    const last = open.length > limit ? open[limit - 1] : undefined;
    const next = last && `${last.createdAt}.${last.id}`;
    const waiting = await store.countPending(tenantId, MAX_COUNTED);
    const requests = open.slice(0, limit).map(toRequestView);
    return { requests, next, waiting, capped: waiting === MAX_COUNTED } satisfies RequestPage;
  }

  return new Hono<SignedIn>()
    .get('/', async (context) =>
      context.json(await readPendingPage(parseQuery(context, listQuery))),
    )
    .get('/:id', async (context) => {
      const { tenantId } = parseQuery(context, tenantQuery);
      const request = await queue.forTenant(tenantId).get(context.req.param('id'));
      if (!request)
        throw new HttpError(404, 'not-found', 'There is no such request, or it is no longer kept.');
      const execution = await findExecution(store.log, request);
      return context.json({ ...toRequestView(request), execution } satisfies RequestDetails);
    })
    .post('/:id/approve', async (context) => {
      const tenant = queue.forTenant(parseQuery(context, tenantQuery).tenantId);
      const { note, ...options } = await parseBody(context, approval);
      const { approverId } = context.get('approver');
      const request = await tenant.approve(context.req.param('id'), approverId, note, options);
      return context.json(toRequestView(request));
    })
    .post('/:id/reject', async (context) => {
      const tenant = queue.forTenant(parseQuery(context, tenantQuery).tenantId);
      const { note } = await parseBody(context, rejection);
      const { approverId } = context.get('approver');
      const request = await tenant.reject(context.req.param('id'), approverId, note);
      return context.json(toRequestView(request));
    });
}
