import type { Finding, GateConfig } from '@guarded-agents/gate-core';
import { findSecrets } from '@guarded-agents/gate-core/internal';
import { getLastWord } from './draft/guess-effect.ts';
import { PROSE_WORDS, SECRET_WORDS } from './draft/vocabulary.ts';

/** A line that the owner might add. A `trust` with no path is `trust: all`. */
export type Candidate =
  | { readonly kind: 'known'; readonly value: string }
  | { readonly kind: 'trust'; readonly tool: string; readonly path?: string };

const SOURCE = /^(?:"(?<path>[^"]+)" in )?a result of (?<tool>.+)$/;
const ADDRESS = /^(?=.{6,200}$)(?:[^\s@*]+@(?<domain>[\w.-]+\.\w+)|[^\s*\\…]*[./\d][^\s*\\…]*)$/;
// Anyone can have a mailbox there.
const PUBLIC_MAIL = [
  'gmail googlemail outlook hotmail live msn yahoo ymail rocketmail aol icloud me mac proton',
  'protonmail pm tuta tutanota fastmail hey duck zoho zohomail mail email mailbox posteo gmx web',
  't-online orange free laposte libero seznam wp yandex ya rambler qq foxmail 163 126 sina naver',
  'daum hanmail rediffmail uol comcast att verizon btinternet mailinator yopmail',
].flatMap((line) => line.split(' '));
const isPublicMail = (domain: string): boolean =>
  PUBLIC_MAIL.includes(domain.replace(/(?:\.com?|\.net|\.org)?\.\w+$/, ''));

/** Returns the policy lines that could have prevented this finding. */
export function findCandidates({ stage, evidence }: Finding, config: GateConfig): Candidate[] {
  const { argument = '', value, source = '', excerpt } = evidence ?? {};
  if (stage !== 'flow' || !value) return [];
  const candidates: Candidate[] = [];

  // A value inside longer text was in prose, and an outsider writes prose and web pages.
  const { tool, path } = SOURCE.exec(source)?.groups ?? {};
  const effect = tool && config.tools?.[tool]?.effect;
  const isField = excerpt === value && !PROSE_WORDS.has(getLastWord(path ?? ''));
  if (tool && effect && effect !== 'fetch' && isField)
    candidates.push({ kind: 'trust', tool, path });

  const address = ADDRESS.exec(value);
  if (address && !SECRET_WORDS.has(getLastWord(argument)) && findSecrets(value).length === 0) {
    const domain = address.groups?.domain?.toLowerCase();
    candidates.push({ kind: 'known', value });
    if (domain && !isPublicMail(domain)) candidates.push({ kind: 'known', value: `*@${domain}` });
  }
  return candidates;
}

export function applyCandidate(config: GateConfig, candidate: Candidate): GateConfig {
  if (candidate.kind === 'known') return { ...config, known: [candidate.value] };
  const { tool, path } = candidate;
  const entry = { ...config.tools?.[tool], trust: path ? [path] : ('all' as const) };
  return { ...config, tools: { ...config.tools, [tool]: entry } };
}
