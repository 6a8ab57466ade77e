import { DEFAULT_PAGE_SIZE } from './limits.ts';
import { ExpiringTable, isLive } from './memory-tables.ts';
import type { DocumentQuery, StoredDocument } from './store.ts';

type DocumentName = Pick<StoredDocument, 'namespace' | 'key'>;

const getDocumentId = ({ namespace, key }: DocumentName): string =>
  `${namespace.length} ${namespace}${key}`;

/** Documents in memory. Only deleted and expired documents are removed. */
export class MemoryDocuments extends ExpiringTable<StoredDocument> {
  getDocument(name: DocumentName): StoredDocument | undefined {
    const document = this.get(getDocumentId(name));
    return document && isLive(document) ? document : undefined;
  }

  putDocument(document: StoredDocument): void {
    if (document.value === undefined) this.delete(getDocumentId(document));
    else this.putRow(getDocumentId(document), structuredClone(document));
  }

  findDocuments(query: DocumentQuery): StoredDocument[] {
    const { namespace, key: keys, after, limit = DEFAULT_PAGE_SIZE } = query;
    const candidates =
      keys === undefined
        ? [...this.values()]
        : Array.from(new Set([keys].flat()), (key) => this.getDocument({ namespace, key }));
    return candidates
      .filter((found): found is StoredDocument => found?.namespace === namespace && isLive(found))
      .filter((found) => after === undefined || found.key > after)
      .sort((first, second) => (first.key < second.key ? -1 : 1))
      .slice(0, limit)
      .map((found) => structuredClone(found));
  }
}
