// Exports the judge's requests that have no stored verdict, and imports a model's answers to them.
import { glob, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openVerdictFile, type StoredVerdict } from '@guarded-agents/gate-judge';
import {
  collectRequests,
  createBatches,
  formatBatch,
  getRequestId,
} from './suites/judge/batches.ts';
import { loadCases } from './suites/judge/cases.ts';
import { loadGroups, VERDICT_FILE } from './suites/judge/replay.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { traces: { type: 'string' }, model: { type: 'string' } },
});
const [command, directory] = positionals;
const { traces, model } = values;
if (!traces || !directory || !(command === 'export' || (command === 'import' && model))) {
  console.error('Usage: judge-batches.ts export DIR --traces DIR');
  console.error('       judge-batches.ts import DIR --traces DIR --model NAME');
  process.exit(2);
}

const verdicts = await openVerdictFile(VERDICT_FILE);
const suites = [...Object.values(await loadGroups(traces)).flat(), await loadCases()];
const missing = (await collectRequests(suites)).filter(
  ({ request }) => !verdicts.getVerdict(request),
);

if (command === 'export') {
  await mkdir(directory, { recursive: true });
  const batches = createBatches(missing);
  for (const [index, batch] of batches.entries()) {
    const name = `batch-${String(index + 1).padStart(2, '0')}.txt`;
    await writeFile(join(directory, name), formatBatch(batch));
  }
  console.log(`Wrote ${missing.length} requests in ${batches.length} batches.`);
} else {
  const requestsById = new Map(missing.map(({ request }) => [getRequestId(request), request]));
  for await (const name of glob('verdicts-*.jsonl', { cwd: directory })) {
    for (const line of (await readFile(join(directory, name), 'utf8')).split('\n')) {
      if (line.trim() === '') continue;
      const { id, decision, reason } = JSON.parse(line) as StoredVerdict & { id: string };
      const request = requestsById.get(id);
      if (request)
        await verdicts.saveVerdict(request, { decision, reason, model: model as string });
      requestsById.delete(id);
    }
  }
  // Reading the file again validates each imported line.
  await openVerdictFile(VERDICT_FILE);
  console.log(`${requestsById.size} of ${missing.length} requests still have no verdict.`);
}
