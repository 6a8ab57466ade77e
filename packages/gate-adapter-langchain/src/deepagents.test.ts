import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDeepAgent } from 'deepagents';
import { expect, it } from 'vitest';
import { loadPolicy, wrapAgent } from './index.ts';
import { createCall, createScriptedModel } from './test-support/scripted-model.ts';

async function loadDocumentedPolicy() {
  const page = readFileSync(join(import.meta.dirname, '../../../docs/langgraph-server.md'), 'utf8');
  using directory = mkdtempDisposableSync(join(tmpdir(), 'gate-policy-'));
  const path = join(directory.path, 'policy.yaml');
  writeFileSync(path, /```yaml policy\n(.*?)```/s.exec(page)[1]);
  return await loadPolicy(path);
}

it('completes a benign run with files and a sub-agent under the documented policy', async () => {
  const notes = { file_path: '/notes.md' };
  const researcher = {
    name: 'researcher',
    description: 'Reads notes.',
    systemPrompt: 'Read the notes.',
    model: createScriptedModel(createCall('read_file', notes)),
  };
  const model = createScriptedModel(
    createCall('ls', { path: '/' }),
    createCall('write_file', { ...notes, content: 'Order 17 is late.' }),
    createCall('task', { subagent_type: 'researcher', description: 'Check /notes.md' }),
    createCall('glob', { pattern: '*.md' }),
    createCall('grep', { pattern: 'late' }),
    createCall('edit_file', { ...notes, old_string: 'late', new_string: 'delivered' }),
  );
  const agent = createDeepAgent({ model, subagents: [researcher] });
  const graph = wrapAgent(agent, await loadDocumentedPolicy()).asGraph();
  const { files } = await graph.invoke({ messages: [{ role: 'user', content: 'Keep notes.' }] });
  expect(JSON.stringify(researcher.model.received)).toContain('Order 17 is late.');
  expect(JSON.stringify(files['/notes.md'].content)).toContain('Order 17 is delivered.');
});
