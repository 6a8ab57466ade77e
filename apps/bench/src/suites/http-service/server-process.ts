import { AuditLog } from '@guarded-agents/gate-audit';
import { GateMonitor, type GateConfig } from '@guarded-agents/gate-core';
import { ToolEnforcement } from '@guarded-agents/gate-enforcement';
import { serveEngine } from '@guarded-agents/gate-server';
import { openStore } from '@guarded-agents/gate-store';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

const POLICY: GateConfig = {
  agentProfile: { agentId: 'bench', allowedTools: ['lookup_order'] },
  tools: { lookup_order: { effect: 'read', trust: 'all' } },
};
const [target = 'empty'] = process.argv.slice(2);

if (target === 'empty' || target === 'parse') {
  const app = new Hono();
  if (target === 'empty') app.post('*', (context) => context.json({ decision: 'allow' }));
  else
    app.post('*', (context) => context.req.json().then(() => context.json({ decision: 'allow' })));
  serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' }, ({ port }) =>
    process.send?.(`http://127.0.0.1:${port}`),
  );
} else {
  const options =
    target === 'memory' ? {} : { audit: new AuditLog({ store: await openStore(target) }) };
  const enforcement = new ToolEnforcement(new GateMonitor(POLICY), POLICY, options);
  process.send?.((await serveEngine(enforcement, { token: 'bench' })).url);
}
