import type { Json, JsonObject } from '@guarded-agents/gate-core';
import type { JSX } from 'preact';
import { Arguments } from '../text/arguments.tsx';
import { Text } from '../text/text.tsx';

interface Change {
  readonly path: readonly string[];
  readonly before: Json | undefined;
  readonly after: Json | undefined;
}

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Lists the values that differ. Objects are compared by key, and arrays as a whole. */
export function listChanges(before?: Json, after?: Json, path: readonly string[] = []): Change[] {
  if (!isObject(before) || !isObject(after))
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
  const [oldValues, newValues] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...oldValues.keys(), ...newValues.keys()])].flatMap((key) =>
    listChanges(oldValues.get(key), newValues.get(key), [...path, key]),
  );
}

function Version({
  label,
  tone,
  value,
}: {
  label: string;
  tone: string;
  value?: Json;
}): JSX.Element {
  return (
    <div class={`notice ${tone}`}>
      <span>{label}</span>
      {value === undefined ? <em>absent</em> : <Arguments value={value} depth={1} />}
    </div>
  );
}

export function ArgumentDiff({
  before,
  after,
}: Record<'before' | 'after', JsonObject>): JSX.Element {
  return (
    <ul class="diff">
      {listChanges(before, after).map((change) => (
        <li key={JSON.stringify(change.path)}>
          <strong>
            <Text value={change.path.join(' › ')} />
          </strong>
          <Version label="Was" tone="bad" value={change.before} />
          <Version label="Now" tone="good" value={change.after} />
        </li>
      ))}
    </ul>
  );
}
