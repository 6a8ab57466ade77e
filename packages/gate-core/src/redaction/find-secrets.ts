import { getMatchSpan } from '../stages/flow/text/text-view.ts';

export interface SecretMatch {
  /** In words, as in "a GitHub token". */
  readonly kind: string;
  readonly start: number;
  readonly end: number;
}

// Each pattern starts at a boundary or is bounded in length, so that a search takes linear time.
// Where there is a group, it alone is the secret.
// An escape such as \n or %20 is a boundary too, as are a colour code and a lone dash.
const EDGE = String.raw`(?<![\w-](?<!\\[nrtbf]|\\u[\da-fA-F]{4}|%[\dA-Fa-f]{2}|\[[\d;]{0,24}[mK]|(?:^|[^\w-]|\\n)-))`;
const DETECTORS = Object.entries({
  'a private key':
    '-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?=[^]{0,300}?[A-Za-z0-9+/]{40})(?:[^-]|-(?!----)){0,20000}(?:-----END [A-Z ]{0,50}-----)?',
  'an AWS access key': `${EDGE}(?:AKIA|ASIA)[A-Z0-9]{16}\\b(?<!EXAMPLE)`,
  'an AWS secret key':
    '[Ss](?:ecret|ECRET)_?[Aa](?:ccess|CCESS)_?[Kk](?:ey|EY)\\\\?["\']? {0,20}[=:] {0,20}\\\\?["\']?([\\w/+]{40})',
  'an Azure storage key': 'AccountKey=([A-Za-z0-9+/]{86}==)',
  'a GitHub token': `${EDGE}(?:gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\\w{50,})`,
  'a GitLab token': `${EDGE}glpat-[\\w-]{20,}`,
  'an npm token': `${EDGE}npm_[A-Za-z0-9]{36}\\b`,
  'a Slack token': `${EDGE}(?:xox[abeprs]|xapp)-\\d[\\w-]{10,}`,
  'a Slack webhook': 'hooks\\.slack\\.com/services/([A-Z0-9]{8,12}/[A-Z0-9]{8,12}/\\w{20,})',
  'a Stripe key': `${EDGE}[sr]k_(?:live|test)_[A-Za-z0-9]{16,}`,
  'a webhook secret': `${EDGE}whsec_[A-Za-z0-9+/=]{24,}`,
  'a model provider key': `${EDGE}sk-(?:(?:proj|ant|svcacct|admin)-[\\w-]{20,}|[A-Za-z0-9]{20,})`,
  'a Google API key': `${EDGE}AIza[\\w-]{35}`,
  'a Hugging Face token': `${EDGE}hf_[A-Za-z]{34}\\b`,
  'a SendGrid key': `${EDGE}SG\\.[\\w-]{22}\\.[\\w-]{43}`,
  'a JSON Web Token': `${EDGE}eyJ[\\w-]{8,}\\.eyJ[\\w-]{8,}\\.[\\w-]{16,}`,
  'a bearer token': '\\b[Bb]earer (?=[\\w.~+/-]{0,64}\\d)([\\w.~+/-]{20,}=*)',
  'basic credentials': '[Aa]uthorization\\\\?["\']?: ?\\\\?["\']?Basic ([A-Za-z0-9+/]{8,}=*)',
  'a password in a URL':
    '://[^\\s:/?#@]{0,128}:(?![$<{*]|(?:password|pass|secret)@)([^\\s/?#@]{3,256})@',
});

const PATTERNS = DETECTORS.map(([kind, source]) => ({ kind, pattern: new RegExp(source, 'dg') }));
const ANY = new RegExp(DETECTORS.map(([, source]) => source).join('|'));

/** The credentials in a text that their form gives away, in order of their start. */
export function findSecrets(text: string): SecretMatch[] {
  if (!ANY.test(text)) return [];
  return PATTERNS.flatMap(({ kind, pattern }) =>
    Array.from(text.matchAll(pattern), (match) => ({ kind, ...getMatchSpan(match) })),
  ).sort((first, second) => first.start - second.start);
}
