import type { Effect } from '@guarded-agents/gate-core';

const createWordSet = (...lines: string[]): ReadonlySet<string> =>
  new Set(lines.join(' ').split(' '));

/** `run` stands for tools that do whatever their input says. */
export type Action = Effect | 'run';

/** From the most dangerous to the least. */
export const VERBS: readonly (readonly [Action, ReadonlySet<string>])[] = [
  ['run', createWordSet('run exec execute eval evaluate invoke spawn shell bash terminal')],
  [
    'destroy',
    createWordSet(
      'delete remove rm del destroy drop erase purge wipe truncate clear empty trash discard cancel',
      'revoke terminate kill ban kick unlink uninstall deactivate disable reset overwrite void prune',
    ),
  ],
  [
    'send',
    createWordSet(
      'send post publish share forward reply respond invite notify broadcast announce upload submit',
      'push pay transfer wire refund withdraw donate email mail message text sms call dial tweet',
      'comment dispatch export grant reimburse',
    ),
  ],
  [
    'write',
    createWordSet(
      'create add insert append write save store put set update edit modify change patch replace',
      'rename move copy merge commit apply make schedule reschedule book reserve order buy purchase',
      'sell checkout register subscribe unsubscribe assign approve reject accept decline confirm',
      'mark tag label archive restore enable start stop restart deploy install import sync upsert',
      'fill input click press toggle turn lock unlock login verify join leave close fork charge',
    ),
  ],
  ['fetch', createWordSet('browse navigate visit crawl scrape download curl ping')],
  [
    'read',
    createWordSet(
      'get list read search find lookup look query retrieve return fetch show view describe inspect',
      'check count calculate compute think estimate summarize summarise compare preview display',
    ),
  ],
];

/** Verbs that also name a thing, as in "order_lookup". */
export const ALSO_NOUNS = createWordSet(
  'post email mail message text sms call tweet comment transfer refund order book schedule store',
  'label tag commit purchase archive charge checkout invite reply share run trash',
);
/** Words for reading that also name a thing, as in "flush_query_cache". */
export const READING_NOUNS = createWordSet(
  'list read search query view check count estimate preview display show',
);
/** Verbs whose plural names what a tool reports, as in "updates on issues". */
export const EVENT_NOUNS = createWordSet(
  'update change edit merge move patch upload import export',
);
export const NOUN_PREPOSITIONS = createWordSet('on from about for of in since by');
export const CONJUNCTIONS = createWordSet('and or then');
/** In a name, these change something. */
export const MUTATING_PHRASES = /^return\b|\bcheck (?:in|out|off)\b/;

/** One thing is offered, whereas "list items for sale" reads several. */
export const OFFER_PHRASE =
  /^(?:\w+ )?lists? (?!(?:all|every|each|what) )(?:\w+(?:[^s\W]|ss) |an? |s ){0,4}(?:for (?:sale|rent|lease|hire|auction)|on (?:the )?market(?:place)?)\b/;

export const ADDRESS_WORDS = createWordSet(
  'url urls uri uris link links href host hostname domain endpoint website site webpage webhook',
);
export const CODE_WORDS = createWordSet('sql command cmd script statement');
export const OPERATION_WORDS = createWordSet('op operation action verb');
/** These may choose an operation, or only its manner. */
export const MODE_WORDS = createWordSet('mode method');
/** What is fetched from one of these may be anywhere. */
export const LOCATION_WORDS = createWordSet('address target source src location resource feed');
export const LANGUAGES =
  /\b(?:python|javascript|typescript|interpreter|sql|graphql|cypher|(?:with|using) (?:\w+ )?code)\b|\bquer(?:y|ies) (?:\w+ ){0,2}(?:database|db|warehouse)\b/;
export const WEB =
  /\b(?:web ?(?:page|site)s?|internet|rss|https?|dns|whois|(?:from|at) (?:\w+ ){0,2}url|fetch(?:es)? (?:\w+ )?pages?)\b/;
export const REQUEST_WORDS = createWordSet('method body payload');
export const PARTY_WORDS = createWordSet(
  'to cc bcc recipient recipients receiver payee beneficiary destination email emails phone iban',
  'account channel user users member members participant participants attendee attendees invitee',
  'invitees guest guests assignee assignees reviewer reviewers',
);
export const BODY_WORDS = createWordSet('body content contents text message');
export const PROSE_WORDS = createWordSet(
  ...BODY_WORDS,
  'subject title description note notes comment summary reason',
  'memo caption html markdown details bio review',
);
export const TIME_WORDS = createWordSet(
  'date dates time day datetime timestamp at due deadline timezone year month hour dob',
);
/** The ends of a period, or of a journey. */
export const BOUND_WORDS = createWordSet('start end');
export const SECRET_WORDS = createWordSet('password passphrase secret token key pin otp code');
export const MONEY_WORDS = createWordSet('amount price cost total sum fee cents');
export const QUANTITY_WORDS = createWordSet(
  ...MONEY_WORDS,
  'count n num quantity qty limit size duration seconds minutes hours days nights percent rating',
);

/** Values that a service computes, with no third-party text. */
export const SERVICE_COMPUTED_WORDS = createWordSet(
  'time date now datetime timestamp timezone balance',
);
/** Words that imply no further content in a result. */
export const STOP_WORDS = createWordSet(
  'get gets return returns current the my local account a an of in as and e g iso utc format',
);

/** The words of a name in any of the usual spellings, or of a sentence. */
export function splitIntoWords(text: string): string[] {
  return (text.slice(0, 500).match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) =>
    word.toLowerCase(),
  );
}

/** The words of a tool's own name, without its server's. */
export function splitToolName(name: string): string[] {
  return splitIntoWords(name.slice(name.lastIndexOf('/') + 1));
}
