import { GateError } from './gate-error.ts';

/** An agent or tool cannot be guarded as it is, or a guarded one was misused. */
export class AdapterError extends GateError {
  protected static override readonly kind = 'AdapterError';
}
