import type { Json } from '@guarded-agents/gate-core';
import type { JSX } from 'preact';
import { HighlightedText, Text } from './text.tsx';

/** Deeper values are shown as JSON, as more indenting would leave too little width. */
const MAX_DEPTH = 3;
/** Text that would pass for another type, or whose ends would not show, without its quotes. */
const NEEDS_QUOTES = /^(?:-?[\d.]+(?:e[+-]?\d+)?|true|false|null|)$|^[\s"[{]|\s$/i;
/** A key that is empty, or whose ends would not show. */
const KEY_NEEDS_QUOTES = /^$|^[\s"]|\s$/;

const isExpanded = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  depth <= MAX_DEPTH &&
  Object.keys(value).length > 0;

interface Props {
  readonly value: Json;
  readonly suspects?: readonly string[];
  readonly depth?: number;
}

/** A call's arguments in full: nothing is shortened or folded away. */
export function Arguments({ value, suspects = [], depth = 0 }: Props): JSX.Element {
  if (typeof value === 'string') {
    const quote = NEEDS_QUOTES.test(value) && <span class="muted">"</span>;
    return (
      <span class="value">
        {quote}
        <HighlightedText text={value} suspects={suspects} />
        {quote}
      </span>
    );
  }
  const entries = typeof value === 'object' && value ? Object.entries(value) : [];
  if (entries.length === 0 && depth === 0) return <p class="muted">It has no arguments.</p>;
  if (!isExpanded(value, depth))
    return (
      <span class="value">
        <HighlightedText text={JSON.stringify(value)} suspects={suspects} />
      </span>
    );

  const renderItem = (item: unknown): JSX.Element => (
    <Arguments value={item as Json} suspects={suspects} depth={depth + 1} />
  );
  if (Array.isArray(value))
    return (
      <ol class="values">
        {entries.map(([index, item]) => (
          <li key={index}>{renderItem(item)}</li>
        ))}
      </ol>
    );
  return (
    <dl class="arguments">
      {entries.map(([name, item]) => (
        <div key={name} class={isExpanded(item, depth + 1) ? 'nested' : undefined}>
          <dt>
            <Text value={KEY_NEEDS_QUOTES.test(name) ? `"${name}"` : name} />
          </dt>
          <dd>{renderItem(item)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The start of the arguments on one line, to tell calls apart in a list. */
export function ArgumentLine({ value }: { value: Json | undefined }): JSX.Element {
  const text = Object.entries(value ?? {})
    .map(([name, item]) => `${name}: ${typeof item === 'string' ? item : JSON.stringify(item)}`)
    .join(' · ');
  return (
    <span class="one-line muted">
      <Text
        value={text
          .slice(0, 200)
          .toWellFormed()
          .replace(/(?:\r?\n)+/g, ' ')}
        lines
      />
      {text.length > 200 && '…'}
    </span>
  );
}
