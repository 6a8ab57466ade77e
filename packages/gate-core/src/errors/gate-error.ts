const KIND = Symbol.for('guarded-agents.error');

/**
 * The base of GATE's errors. `instanceof` reads a registered symbol, so it also holds for an
 * error from another copy of this package, or from its other module format.
 */
export abstract class GateError extends Error {
  protected static readonly kind: string | undefined;

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.kind ?? 'GateError';
    Object.defineProperty(this, KIND, { value: this.name });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    if (typeof value !== 'object' || value === null || !(KIND in value)) return false;
    if (!Object.hasOwn(this, 'kind'))
      return Object.prototype.isPrototypeOf.call(this.prototype, value);
    return this.kind === undefined || value[KIND] === this.kind;
  }
}
