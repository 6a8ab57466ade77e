import { createHash } from 'node:crypto';
import type { ChainLink, StoredRecord } from '@guarded-agents/gate-core';
import { isPlainObject, parseJsonOrUndefined } from '@guarded-agents/gate-core/internal';
import { isLink } from '../checkpoints/checkpoint.ts';
import { Keyring, type KeyOptions } from '../checkpoints/keyring.ts';
import { ChainVerifier } from '../verification/chain-verifier.ts';
import type { Verification, VerifyOptions } from '../verification/verification.ts';
import { EXPORT_FORMAT, EXPORT_VERSION } from './write-export.ts';

type Line = Record<string, unknown>;

const NOT_AN_EXPORT =
  'This is not an audit export: it does not start with the header of one, in UTF-8.';

/**
 * Verifies an export in constant memory.
 *
 * @param lines The lines of the export.
 * @param options The keys to trust, and external checkpoints.
 * @throws Error if the first line is not the header of a supported export.
 */
export async function verifyExport(
  lines: Iterable<string> | AsyncIterable<string>,
  options: VerifyOptions & KeyOptions = {},
): Promise<Verification> {
  const digest = createHash('sha256');
  let verifier: ChainVerifier | undefined;
  let seal: ChainLink | undefined;
  let lineNumber = 0;

  for await (const raw of lines) {
    lineNumber++;
    options.signal?.throwIfAborted();
    const text = raw.trim();
    if (!text) continue;
    const line = parseLine(text);
    if (!verifier) verifier = createVerifier(line, options);
    else if (!seal && isLink(line.seal)) {
      seal = line.seal;
      continue;
    } else if (seal || !addLine(verifier, line)) {
      const seq = verifier.last.seq + 1;
      const fault = seal ? 'follows the seal' : 'cannot be read';
      verifier.faults.add('bad-export', seq, seq, `line ${lineNumber} ${fault}.`);
    }
    digest.update(`${text}\n`);
    options.onProgress?.(verifier.records);
  }
  if (!verifier) throw new Error(NOT_AN_EXPORT);
  checkSeal(verifier, seal, digest.digest('hex'));
  return verifier.finish();
}

function createVerifier(header: Line, options: VerifyOptions & KeyOptions): ChainVerifier {
  if (header.format !== EXPORT_FORMAT || typeof header.version !== 'number')
    throw new Error(NOT_AN_EXPORT);
  if (header.version > EXPORT_VERSION) {
    throw new Error(
      `This export has format version ${header.version}, and this release reads up to ${EXPORT_VERSION}. Upgrade GATE.`,
    );
  }
  // The seal covers the header, so a damaged one is found there.
  const parseLinks = (value: unknown): ChainLink[] =>
    Array.isArray(value) ? value.filter(isLink) : [];
  const parseCount = (value: unknown): number =>
    Number.isSafeInteger(value) ? (value as number) : 0;
  const logHeader = {
    prunedThrough: parseCount(header.prunedThrough),
    anchors: parseLinks(header.anchors),
    witnesses: [...parseLinks(header.witnesses), ...(options.checkpoints ?? [])],
  };
  const verifier = new ChainVerifier(
    logHeader,
    new Keyring(options).getTrustedKeys(options.trustedKeys),
  );
  verifier.expectThrough(parseCount(header.headSeq));
  return verifier;
}

function addLine(verifier: ChainVerifier, line: Line): boolean {
  if (isLink(line.checkpoint)) {
    verifier.addCheckpoint(line.checkpoint);
    return true;
  }
  const text = 'record' in line ? JSON.stringify(line.record) : line.text;
  if (!isLink(line) || typeof text !== 'string') return false;
  verifier.addRecord({ ...line, text } as unknown as StoredRecord);
  return true;
}

function checkSeal(verifier: ChainVerifier, seal: ChainLink | undefined, digest: string): void {
  const { faults, last } = verifier;
  if (!seal) {
    faults.add('cut-off', last.seq + 1, last.seq + 1, 'the export ends here, without its seal.');
    return;
  }
  const signed = verifier.authenticate(seal);
  const first = Math.min(1, last.seq);
  if (signed?.kind !== 'export')
    faults.add('unsigned', first, last.seq, 'no trusted key sealed this export.');
  else if (signed.seq > last.seq) verifier.expectThrough(signed.seq);
  else if (signed.digest !== digest && faults.isEmpty)
    faults.add('bad-export', first, last.seq, 'the file was changed after it was sealed.');
}

function parseLine(text: string): Line {
  const value = parseJsonOrUndefined(text);
  return isPlainObject(value) ? value : {};
}
