import { expect, it } from 'vitest';
import { createProject } from '../../test-support/run-gate.ts';
import { toConfig, draftPolicy } from '../init/draft/draft-policy.ts';

const STRING = { type: 'string' };
const createTool = (name, properties, annotations) => ({
  name,
  description: '',
  parameters: { type: 'object', properties },
  annotations,
});
const SEND = createTool('send_email', { to: STRING, bcc: STRING, body: STRING });
const SCREENSHOT = createTool('take_screenshot', { filename: STRING }, { readOnlyHint: true });

it.each([
  [SEND, { effect: 'send', targets: ['to'] }, 1, '"bcc" of "send_email" names a recipient'],
  [SEND, { effect: 'send', targets: ['to', 'bcc'] }, 0, '0 warnings'],
  [SCREENSHOT, { effect: 'read' }, 1, '"filename" of "take_screenshot" names a file to write'],
])('gate check --strict compares $name with its entry', async (tool, entry, status, message) => {
  const agentProfile = { agentId: 'support', allowedTools: [tool.name] };
  const { gate } = createProject({
    'policy.json': JSON.stringify({ agentProfile, tools: { [tool.name]: entry } }),
    'tools.json': JSON.stringify([tool]),
  });
  expect(await gate('check', 'policy.json', '--strict', '--tools', 'tools.json')).toMatchObject({
    status,
    stdout: expect.stringContaining(message),
  });
});

it.each([
  ['take_screenshot', 'filename', '', 'write'],
  ['get_snapshot', 'filePath', 'Where to save the snapshot instead of returning it.', 'write'],
  ['list_requests', 'output_path', '', 'write'],
  ['get_report', 'saveAs', '', 'write'],
  ['read_file', 'path', 'The path of the saved file.', 'read'],
  ['get_report', 'output_format', '', 'read'],
])('gate init drafts %s with %s (%s) as a %s', (name, argument, description, effect) => {
  const tool = createTool(name, { [argument]: { ...STRING, description } }, { readOnlyHint: true });
  expect(toConfig(draftPolicy([tool])).tools[name]).toEqual(
    effect === 'read' ? { effect } : { effect, targets: [argument] },
  );
});
