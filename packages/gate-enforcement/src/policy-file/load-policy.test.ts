import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { ConfigError, loadPolicy } from '../index.ts';

const folder = mkdtempSync(join(tmpdir(), 'gate-policy-'));
afterAll(() => rmSync(folder, { recursive: true }));

function load(content, name = 'policy.yaml') {
  writeFileSync(join(folder, name), content);
  return loadPolicy(join(folder, name));
}

const profile = 'agentProfile:\n  agentId: support\n  allowedTools: [a, b]\n';
const clean = `${profile}tools:\n  a: { effect: read }\n  b: { effect: read }\n`;
const expected = {
  agentProfile: { agentId: 'support', allowedTools: ['a', 'b'] },
  tools: { a: { effect: 'read' }, b: { effect: 'read' } },
};

it.each([
  ['clean', clean],
  ['with CRLF', clean.replaceAll('\n', '\r\n')],
  ['with CR alone', clean.replaceAll('\n', '\r')],
  ['with a byte-order mark', `\uFEFF${clean}`],
  ['with comments and markers', `# Support\n---\n${clean.replaceAll('\n', ' # why\n')}...\n`],
  ['with anchors', `${profile}tools:\n  a: &read { effect: read }\n  b: *read\n`],
  ['with a merge key', `${profile}tools:\n  a: &read { effect: read }\n  b:\n    <<: *read\n`],
])('reads YAML %s', async (_how, text) => {
  expect(await load(text)).toEqual(expected);
});

it.each([
  ['on one line', JSON.stringify(expected)],
  ['as Windows saves it', `\uFEFF${JSON.stringify(expected, null, '\t').replaceAll('\n', '\r\n')}`],
])('reads JSON %s', async (_how, text) => {
  expect(await load(text, 'policy.json')).toEqual(expected);
});

it('lets one anchor serve many tools', async () => {
  const tools = Array.from({ length: 1000 }, (_, n) => `  t${n}: *read\n`).join('');
  const policy = await load(
    `agentProfile: { agentId: a, allowedTools: ["*"] }\ntools:\n  a: &read { effect: read }\n${tools}`,
  );
  expect(policy.tools.t999).toEqual({ effect: 'read' });
});

it('gives the line and column of every issue', async () => {
  const error = await load(
    `${profile}onBlok: throw\ntools:\n  a: &bad\n    efect: read\n  b:\n    <<: *bad\n    after: [a, c]\n`,
  ).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfigError);
  expect(
    error.faults.map(({ path, line, column }) => `${path.join('.')} ${line}:${column}`),
  ).toEqual(['onBlok 4:1', 'tools.a.efect 7:5', 'tools.b.efect 7:5', 'tools.b.after.1 10:16']);
  expect(error.message).toContain(
    'policy.yaml:4:1: onBlok: Unknown key "onBlok". Did you mean "onBlock"?',
  );
});

const bomb = Array.from(
  { length: 30 },
  (_, n) => `k${n}: &k${n} [${n ? `*k${n - 1}, *k${n - 1}` : 'x'}]\n`,
).join('');

it.each([
  ['', 'no policy'],
  [`${profile}agentProfile: {}\n`, 'unique'],
  [`${profile}known: [*@example.com]\n`, 'needs quotes'],
  [`${profile}---\n${profile}`, 'multiple documents'],
  ['agentProfile: [\n', ':2:1'],
  [bomb, 'alias count'],
  [Buffer.from([0x61, 0xff]), 'UTF-8'],
])('names the cause of a bad file (%#)', async (content, words) => {
  await expect(load(content)).rejects.toThrow(words);
});

it('names a missing file', async () => {
  await expect(loadPolicy(join(folder, 'absent.yaml'))).rejects.toThrow(/absent\.yaml.*ENOENT/);
});
