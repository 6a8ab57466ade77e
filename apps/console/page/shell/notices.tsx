import type { ComponentChildren, JSX } from 'preact';
import type { Loaded } from '../data/use-data.ts';
import { Text } from '../text/text.tsx';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export interface Label {
  readonly text: string;
  readonly tone: Tone;
  readonly icon: IconName;
}

export const Badge = ({ text, tone, icon }: Label): JSX.Element => (
  <span class={`badge ${tone}`}>
    <Icon name={icon} /> <Text value={text} />
  </span>
);

interface EmptyProps {
  readonly icon: IconName;
  readonly title: string;
  readonly level?: 'h1' | 'h2';
  readonly children: ComponentChildren;
}

export const EmptyState = ({
  icon,
  title,
  level: Heading = 'h2',
  children,
}: EmptyProps): JSX.Element => (
  <div class="empty">
    <Icon name={icon} />
    <Heading>{title}</Heading>
    <p>{children}</p>
  </div>
);

export function LoadError({ of: { error, reload } }: { of: Loaded<unknown> }): JSX.Element | null {
  if (!error) return null;
  if (error.code === 'indexing')
    return (
      <p class="notice plain" role="status">
        {error.message}
      </p>
    );
  const isPermanent = error.code !== undefined && error.code !== 'unavailable';
  return (
    <p class="notice bad" role="alert">
      <Text value={error.message} />{' '}
      {!isPermanent && (
        <button class="link" onClick={reload}>
          Try again
        </button>
      )}
    </p>
  );
}

export const LoadMoreButton = ({
  of: { more },
}: {
  of: { more?: () => void };
}): JSX.Element | null =>
  more ? (
    <button class="button more" onClick={more}>
      Show more
    </button>
  ) : null;

export const ErrorNotice = ({ message }: { message?: string }): JSX.Element | null =>
  message ? (
    <p class="notice bad" role="alert">
      <Text value={message} />
    </p>
  ) : null;
