import type { JSX } from 'react';

const PATHS = {
  check: 'M4.5 12.5l5 5 10-11',
  clock: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M12 7v5l3.5 2',
  stop: 'M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM12 7.5v5.5M12 16.4v.1',
  close: 'M6 6l12 12M18 6L6 18',
  external: 'M7 17L17 7M9 7h8v8',
  send: 'M12 19V5M6 11l6-6 6 6',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

export const ConsoleLink = ({ className }: { className: string }): JSX.Element => (
  <a className={className} href="/console" target="_blank">
    Open the console <Icon name="external" />
  </a>
);
