import { hash } from 'node:crypto';
import { concealRecord } from './erasable-record.ts';
import type { ChainLink, Disclosure, StoredRecord } from './record-log.ts';

/** The `previous` hash of the first record. */
export const GENESIS_HASH = '0'.repeat(64);

/** SHA-256, in hex, of the UTF-8 text `["gate-audit/1",SEQ,"PREVIOUS",RECORD]`. */
export function computeChainHash(record: Omit<StoredRecord, 'hash'>): string {
  const { seq, previous, disclosure } = record;
  const text = disclosure ? concealRecord(record.text, disclosure) : record.text;
  return hash('sha256', `["gate-audit/1",${seq},${JSON.stringify(previous)},${text}]`, 'hex');
}

/** The link that follows `last`. `text` is the `JSON.stringify` of a record. */
export function createNextLink(
  last: ChainLink,
  text: string,
  disclosure?: Disclosure,
): StoredRecord {
  const link = { seq: last.seq + 1, previous: last.hash, text, ...(disclosure && { disclosure }) };
  return { ...link, hash: computeChainHash(link) };
}
