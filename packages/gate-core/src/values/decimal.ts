const PLACES = 18;

/** A finite number, or decimal text, as an exact count of 10^-18. Smaller parts round up. */
export function toUnits(amount: number | string): bigint {
  const [mantissa = '', exponent = '0'] = String(amount).split('e');
  const [whole = '', fraction = ''] = mantissa.split('.');
  const digits = BigInt(whole + fraction);
  const shift = PLACES + Number(exponent) - fraction.length;
  if (shift >= 0) return digits * 10n ** BigInt(shift);
  const divisor = 10n ** BigInt(-shift);
  return (digits + divisor - 1n) / divisor;
}

/** The number nearest to a count of units. */
export function fromUnits(units: bigint): number {
  return Number(`${units}e-${PLACES}`);
}
