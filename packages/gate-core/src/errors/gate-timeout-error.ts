import { GateError } from './gate-error.ts';

/** A run outlasted the policy's `timeoutSeconds`. */
export class GateTimeoutError extends GateError {
  protected static override readonly kind = 'GateTimeoutError';
  readonly timeoutSeconds: number;

  constructor(timeoutSeconds: number) {
    super(`The run took longer than timeoutSeconds (${timeoutSeconds}).`);
    this.timeoutSeconds = timeoutSeconds;
  }
}
