import type { JsonObject } from '@guarded-agents/gate-core';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RequestView } from '../../src/api.ts';
// By path, since the rest of that package needs Node.
import { toPrintableJson } from '../../../../packages/gate-core/src/redaction/printable.ts';
import { Text } from '../text/text.tsx';
import type { DraftProps } from './answer-draft.ts';
import { ArgumentDiff, listChanges } from './argument-diff.tsx';

function parseEdit(text: string, current: JsonObject): JsonObject {
  const value: unknown = JSON.parse(text, (key, item: unknown) => {
    if (typeof item === 'number' && !Number.isFinite(item))
      throw new RangeError(`The number at "${key}" is out of range.`);
    return item;
  });
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new TypeError('The arguments must be a JSON object.');
  if (listChanges(current, value as JsonObject).length === 0)
    throw new Error('Nothing has changed.');
  return value as JsonObject;
}

/** Edits the arguments as JSON. The answer bar approves them once their difference is displayed. */
export function ArgumentEditor({
  request,
  draft: { edit },
  onDraftChange,
}: DraftProps & { request: RequestView }): JSX.Element {
  const { toolArgs, editCount } = request;
  const [error, setError] = useState<string>();
  const sectionRef = useRef<HTMLElement>(null);
  const mode = edit && (edit.toolArgs ? 'review' : 'input');
  const previousMode = useRef(mode);
  useLayoutEffect(() => {
    if (previousMode.current === mode) return;
    previousMode.current = mode;
    sectionRef.current?.querySelector<HTMLElement>('textarea, h3, button')?.focus();
    sectionRef.current?.scrollIntoView({ block: 'nearest' });
  }, [mode]);

  const setText = (text: string): void => {
    setError(undefined);
    onDraftChange({ edit: { text } });
  };
  const reviewEdit = (text: string): void => {
    try {
      onDraftChange({ edit: { text, toolArgs: parseEdit(text, toolArgs), editCount } });
    } catch (cause) {
      setError((cause as Error).message);
    }
  };
  if (!edit)
    return (
      <section class="editor" ref={sectionRef}>
        <button
          class="button"
          onClick={() => setText(toPrintableJson(JSON.stringify(toolArgs, undefined, 2)))}
        >
          Edit arguments
        </button>
      </section>
    );
  return (
    <section class="editor" ref={sectionRef}>
      {edit.toolArgs ? (
        <>
          <h3 tabIndex={-1}>Your changes</h3>
          <ArgumentDiff before={toolArgs} after={edit.toolArgs} />
          <p class="muted">
            The edited call is checked again, and earlier approvals no longer count.
          </p>
        </>
      ) : (
        <label>
          Arguments, as JSON
          <textarea
            rows={8}
            spellcheck={false}
            autocapitalize="off"
            value={edit.text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
      )}
      {error && (
        <p class="notice bad" role="alert">
          <Text value={error} />
        </p>
      )}
      <div class="answer-row">
        <button class="button" onClick={() => (edit.toolArgs ? setText : reviewEdit)(edit.text)}>
          {edit.toolArgs ? 'Edit again' : 'Review changes'}
        </button>
        <button class="link" onClick={() => onDraftChange({ edit: undefined })}>
          Discard the edit
        </button>
      </div>
    </section>
  );
}
