import { createHash } from 'node:crypto';
import type { ChainLink, StoredRecord } from '@guarded-agents/gate-core';
import { GENESIS_HASH, toPrintableJson } from '@guarded-agents/gate-core/internal';
import { signCheckpoint, type SigningKey } from '../checkpoints/checkpoint.ts';
import type { LogSnapshot } from '../verification/read-log.ts';

export const EXPORT_FORMAT = 'gate-audit';
export const EXPORT_VERSION = 2;

/** A header, the records with their checkpoints, and a seal over all of it. Faults are copied too. */
export async function* generateExportLines(
  snapshot: LogSnapshot,
  key: SigningKey,
): AsyncGenerator<string> {
  const { pages, ...logHeader } = snapshot;
  const digest = createHash('sha256');
  const digestLine = (json: string): string => {
    const text = toPrintableJson(json);
    digest.update(`${text}\n`);
    return text;
  };

  yield digestLine(
    JSON.stringify({ format: EXPORT_FORMAT, version: EXPORT_VERSION, ...logHeader }),
  );
  let last: ChainLink = { seq: 0, hash: GENESIS_HASH };
  for await (const page of pages) {
    for (const entry of page) {
      if ('record' in entry) last = entry.record;
      yield digestLine(JSON.stringify('record' in entry ? formatRecordLine(entry.record) : entry));
    }
  }
  const { seq, hash } = last;
  yield JSON.stringify({
    seal: signCheckpoint({ kind: 'export', seq, hash, digest: digest.digest('hex') }, key),
  });
}

// Text that is not as GATE writes it stays text, so that its fault shows in the export too.
function formatRecordLine({
  seq,
  previous,
  hash,
  text,
  disclosure,
  misfiled,
}: StoredRecord): object {
  const link = { seq, previous, hash, disclosure, misfiled: misfiled || undefined };
  try {
    const record: unknown = JSON.parse(text);
    return JSON.stringify(record) === text ? { ...link, record } : { ...link, text };
  } catch {
    return { ...link, text };
  }
}
