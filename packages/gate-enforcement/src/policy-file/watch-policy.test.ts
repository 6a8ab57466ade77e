import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { watchPolicy } from './watch-policy.ts';

const createPolicyText = (maxSteps) =>
  `agentProfile:\n  agentId: support\n  allowedTools: [pay]\n  resourceBudget:\n    maxSteps: ${maxSteps}\n`;

it('rejects a changed file that is truncated in the middle of a line, though it is a valid policy', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-watch-'));
  const file = join(directory.path, 'policy.yaml');
  const outcomes = [];
  const setPolicy = ({ agentProfile }) => outcomes.push(agentProfile.resourceBudget.maxSteps) > 0;
  const writePolicy = async (text) => {
    const outcomeCount = outcomes.length;
    writeFileSync(file, text);
    await vi.waitUntil(() => outcomes.length > outcomeCount, { timeout: 20_000 });
  };
  onTestFinished(
    watchPolicy(file, { setPolicy }, { onError: ({ message }) => outcomes.push(message) }),
  );
  await writePolicy(createPolicyText(100));
  await writePolicy(createPolicyText(250).slice(0, -2));
  await writePolicy(createPolicyText(250));
  expect(outcomes).toEqual([100, expect.stringContaining('middle of a line'), 250]);
});
