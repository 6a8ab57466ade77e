import type { Json } from '@guarded-agents/gate-core';

const PASSAGE = /\S[^]{0,299}(?=\s|$)|\S{1,300}/g;

/** Splits `text` into passages of at most 300 characters, which a small model can embed. */
export function splitPassages(text: string): string[] {
  return text.replace(/\s+/g, ' ').trim().match(PASSAGE) ?? [];
}

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** A request of several steps has a sentence for each, and a passage's vector averages them. */
export function splitSentences(passage: string): string[] {
  return Array.from(sentences.segment(passage), ({ segment }) => segment.trim());
}

/** Splits a name such as `sendMail` or `mail/send_mail` into lower-case words. */
export function splitIdentifier(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_./-]+/g, ' ')
    .toLowerCase();
}

/** Formats a call as text: the tool's name, and then each argument. */
export function describeCall(toolName: string, args: Json): string {
  return `${splitIdentifier(toolName)} ${describeValue(args)}`;
}

function describeValue(value: Json | undefined): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (Array.isArray(value)) return value.map(describeValue).join(', ');
  return Object.entries(value)
    .filter(([, member]) => member !== null)
    .map(([key, member]) => `${splitIdentifier(key)}: ${describeValue(member)}`)
    .join(', ');
}
