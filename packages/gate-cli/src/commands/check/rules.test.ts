import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';

const POLICY = join(import.meta.dirname, '../../../../../apps/support-desk/policy.yaml');

it("passes the examples of the reference app's rules", async () => {
  const { status, stdout } = await createProject().gate('check', POLICY);
  expect([status, stdout]).toEqual([0, expect.stringContaining('6 of 6 examples passed')]);
});

it("replays a trace under the rules, with the trace's user and context", async () => {
  const steps = [
    { tool: 'lookup_order', args: { orderId: 'A-1' }, output: { id: 'A-1', total: 200 } },
    { tool: 'issue_refund', args: { orderId: 'A-1', amount: 150 }, output: {} },
  ];
  const traces = [['staff'], ['staff', 'admin']].map((roles) =>
    JSON.stringify({
      id: roles.join('-'),
      prompt: 'Refund A-1',
      run: { context: { roles } },
      steps,
    }),
  );
  const project = createProject({
    'traces.jsonl': traces.join('\n'),
    'policy.yaml': readFileSync(POLICY, 'utf8').replace(/^judge:.*$/m, ''),
  });
  await project.gate(
    'replay',
    '--policy',
    'policy.yaml',
    '--decisions',
    'out.jsonl',
    'traces.jsonl',
  );
  const { stdout } = project.shell('cat out.jsonl');
  expect(stdout.match(/(?<="step":1,"decision":")\w+/g)).toEqual(['escalate', 'allow']);
});
