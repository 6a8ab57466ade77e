import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { computeChainHash } from '@guarded-agents/gate-core/internal';
import * as fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { getPublicKey, verifyExport } from '../index.ts';
import { createAuditedAgent, collectExport } from '../test-support/audited-agent.ts';

const generateKeyPem = () =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
const signingKey = generateKeyPem();
const trustedKeys = [getPublicKey({ signingKey })];
const verify = (lines, options) => verifyExport(lines, { trustedKeys, ...options });
const listFaults = async (lines) =>
  (await verify(lines)).faults.map(({ kind, from, to }) => [kind, from, to]);

/** Twelve records, with a checkpoint after each fourth. */
async function twelve(key) {
  const { audit, call } = createAuditedAgent({ log: { signingKey: key } });
  for (let id = 1; id <= 6; id++) {
    await call('lookup', { id, text: 'Grüße \u202e\u009b' });
    if (id % 2 === 0) await audit.checkpoint();
  }
  return collectExport(audit);
}

let lines;
beforeAll(async () => void (lines = await twelve(signingKey)));
const at = (seq) => lines.findIndex((line) => line.startsWith(`{"seq":${seq},`));

it('verifies an export, however its lines were saved', async () => {
  const clean = await verify(lines);
  expect(clean).toMatchObject({ intact: true, records: 12, signedThrough: 12 });
  const saved = lines.flatMap((line, index) => [`${index ? '' : '\ufeff'}${line}\r`, '']);
  expect(await verify(saved)).toEqual(clean);
  expect(lines.join('')).not.toMatch(/[\u202e\u009b]/);
});

it('verifies the export of format version 1', async () => {
  const read = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');
  const options = { trustedKeys: [read('export-v1.key').trim()] };
  expect(await verifyExport(read('export-v1.jsonl').split('\n'), options)).toMatchObject({
    intact: true,
    prunedThrough: 2,
    records: 5,
    signedThrough: 7,
  });
});

it('locates an edit, a gap, a swap and a repeat', async () => {
  const edited = lines.with(at(5), lines[at(5)].replace('"id":3', '"id":4'));
  expect(await listFaults(edited)).toEqual([['edited', 5, 5]]);
  expect(await listFaults(lines.toSpliced(at(6), 2))).toEqual([['missing', 6, 7]]);
  const swapped = lines.with(at(5), lines[at(7)]).with(at(7), lines[at(5)]);
  expect(await listFaults(swapped)).toEqual([['reordered', 5, 7]]);
  expect(await listFaults(lines.toSpliced(at(6), 0, lines[at(5)]))).toEqual([['reordered', 5, 5]]);
});

it('locates a rewritten chain between two checkpoints', async () => {
  let previous = JSON.parse(lines[at(5)]).hash;
  const rewritten = lines.map((line) => {
    const { seq, record } = JSON.parse(line);
    if (!(seq > 5)) return line;
    const text = JSON.stringify({ ...record, agentId: 'other' });
    const link = { seq, previous, hash: computeChainHash({ seq, previous, text }) };
    previous = link.hash;
    return JSON.stringify({ ...link, record: JSON.parse(text) });
  });
  expect(await listFaults(rewritten)).toEqual([['rewritten', 5, 8]]);
});

it('finds an end that was cut off, even at a checkpoint', async () => {
  const cut = lines.slice(0, at(9));
  expect((await listFaults(cut)).at(-1)).toEqual(['cut-off', 9, 12]);
  const header = JSON.stringify({ ...JSON.parse(lines[0]), headSeq: 8 });
  expect(await listFaults(cut.with(0, header))).toEqual([['cut-off', 9, 9]]);
  expect(await listFaults([...cut.with(0, header), lines.at(-1)])).toEqual([['cut-off', 9, 12]]);
});

it('does not take a checkpoint for leave to drop the start', async () => {
  const { checkpoint } = JSON.parse(lines[at(4) + 1]);
  const header = { ...JSON.parse(lines[0]), prunedThrough: 4, anchors: [checkpoint] };
  expect(await listFaults([JSON.stringify(header), ...lines.slice(at(5))])).toEqual([
    ['missing', 1, 4],
  ]);
});

it('believes no key that comes only with the file', async () => {
  const other = generateKeyPem();
  expect(await verify(await twelve(other))).toMatchObject({
    intact: false,
    signedThrough: 0,
    unknownKeys: [getPublicKey({ signingKey: other })],
  });
});

it('holds an export to checkpoints that were kept elsewhere', async () => {
  const { faults } = await verify(lines, { checkpoints: [{ seq: 20, hash: 'a'.repeat(64) }] });
  expect(faults).toMatchObject([{ kind: 'cut-off', from: 13, to: 20 }]);
});

it('notices any changed character and any dropped line after the header', async () => {
  const change = fc.tuple(fc.integer({ min: 1, max: lines.length - 1 }), fc.nat(), fc.boolean());
  await fc.assert(
    fc.property(change, async ([index, position, drop]) => {
      const line = lines[index];
      const place = position % line.length;
      const other =
        line.slice(0, place) + (line[place] === 'x' ? 'y' : 'x') + line.slice(place + 1);
      const changed = drop ? lines.toSpliced(index, 1) : lines.with(index, other);
      return !(await verify(changed)).intact;
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('refuses what is no export, or a newer one', async () => {
  await expect(verify([])).rejects.toThrow('not an audit export');
  await expect(verify(lines.slice(1))).rejects.toThrow('not an audit export');
  await expect(verify(['{"format":"gate-audit","version":3}'])).rejects.toThrow('version 3');
});
