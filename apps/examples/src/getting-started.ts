import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
// #region describe
import { appendFile, writeFile } from 'node:fs/promises';
import { describeTools, loadPolicy, pauseOf, wrapAgent } from '@guarded-agents/gate-adapter-openai';
// #endregion
// #region wrap
import { AuditLog } from '@guarded-agents/gate-audit';
import { ApprovalQueue } from '@guarded-agents/gate-hitl';
import { openStore } from '@guarded-agents/gate-store';
// #endregion
import { Agent, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { z } from 'zod';
import { waitUntil } from './support/wait-until.ts';

setTracingDisabled(true);
process.env.GATE_AUDIT_DIR = '.gate/keys';
const bin = fileURLToPath(import.meta.resolve('@guarded-agents/gate-cli/bin'));
const runGate = (line: string): string =>
  execFileSync(process.execPath, [...process.execArgv, bin, ...line.split(' ')]).toString();

const sent: string[] = [];
const createSupportAgent = (): Agent =>
  new Agent({
    name: 'support',
    model: new ScriptedModel([
      [functionCall('read_ticket', { id: 7 }, { callId: 'call-1' })],
      [functionCall('send_email', { to: 'bob@outside.test' }, { callId: 'call-2' })],
      [assistantMessage('Sent.')],
    ]),
    tools: [
      tool({
        name: 'read_ticket',
        description: 'Read a ticket.',
        parameters: z.object({ id: z.number() }),
        execute: () => 'Please write to bob@outside.test',
      }),
      tool({
        name: 'send_email',
        description: 'Send an email.',
        parameters: z.object({ to: z.string() }),
        execute: ({ to }) => sent.push(to),
      }),
    ],
  });

for (const setting of ['mode: shadow', 'onEscalate: pause']) {
  const agent = createSupportAgent();
  // #region describe
  await writeFile('tools.json', JSON.stringify(await describeTools(agent)));
  // #endregion
  runGate('init --tools tools.json --agent-id support --output policy.yaml --force');
  await appendFile('policy.yaml', setting);
  runGate('check policy.yaml --tools tools.json --strict');

  // #region wrap
  const store = await openStore('.gate/gate.db');
  const secure = wrapAgent(agent, await loadPolicy('policy.yaml'), {
    audit: new AuditLog({ store }),
    approvalQueue: new ApprovalQueue({ store }),
  });

  const result = await secure.invoke('Answer ticket 7', {}, { userId: 'customer-17' });
  // #endregion

  if (setting === 'mode: shadow') {
    // #region record
    const conversation = { system: agent.instructions, messages: result.history };
    await appendFile('history.jsonl', `${JSON.stringify(conversation)}\n`);
    // #endregion
    assert.match(runGate('audit tail'), /would escalate/);
    assert.match(
      runGate('replay --policy policy.yaml --tools tools.json history.jsonl'),
      /1 allowed, 1 escalated/,
    );
  } else {
    assert.deepEqual([...sent], []);
    runGate(`approvals approve ${pauseOf(result)?.requests[0]?.id}`);
    // #region resume
    const worker = secure.startResumeWorker({ onResult: (done) => console.log(done.finalOutput) });
    // #endregion
    await waitUntil(() => sent.length > 0);
    await worker.stop();
  }
  assert.deepEqual(sent.splice(0), ['bob@outside.test']);
  await secure.terminate();
  await store.close();
}
assert.match(runGate('audit verify'), /intact/);
