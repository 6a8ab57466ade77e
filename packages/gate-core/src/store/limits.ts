/** The `limit` of a query that gives none. */
export const DEFAULT_PAGE_SIZE = 1000;

/** How much JSON text a store keeps of one stage's facts about one conversation. */
export const MAX_JOURNAL_CHARACTERS = 4_000_000;
