import { GateError } from './gate-error.ts';

export interface ConfigIssue {
  /** The keys that lead to the faulty setting. */
  readonly path: readonly (string | number)[];
  readonly message: string;
  /** The index of the issue within the setting's text, as for an expression. */
  readonly offset?: number;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

/** A policy or an option is wrong. `faults` lists everything that was found. */
export class ConfigError extends GateError {
  protected static override readonly kind = 'ConfigError';
  readonly faults: readonly ConfigIssue[];

  constructor(faults: readonly ConfigIssue[], options?: ErrorOptions) {
    super(
      ['The GATE configuration is not valid:', ...faults.map(formatIssue)].join('\n  - '),
      options,
    );
    this.faults = faults;
  }
}

function formatIssue({ path, message, file, line, column }: ConfigIssue): string {
  const position = [file, line, column].filter((part) => part !== undefined).join(':');
  return [position, path.join('.'), message].filter(Boolean).join(': ');
}
