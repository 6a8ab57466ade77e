import { loadCel } from '#engines';
import { createLazy } from '../../../values/lazy.ts';

/** The cost of one evaluation: about one unit per operation, list item or 16 characters. */
const MAX_COST = 1_000_000;
const CHARACTERS_PER_UNIT = 16;
// An iteration may throw an error that its loop discards, which is slow.
const ITERATION_COST = 25;
const TIME_ZONE_COST = 500;
const MAX_DURATION_LENGTH = 64;
// A double holds 15 decimal digits exactly, and the rest of a result is binary rounding error.
const DECIMAL_DIGITS = 15;

/** An evaluation failed. The message quotes no value. */
export class ExpressionError extends Error {}

/** The state of one evaluation. */
export class Evaluation {
  readonly isHistoryComplete: boolean;
  /** Stays set, since `||`, `&&` and `exists` discard an error when another operand decides. */
  limitError: ExpressionError | undefined;
  #cost = 0;

  constructor(isHistoryComplete: boolean) {
    this.isHistoryComplete = isHistoryComplete;
  }

  addCost(cost: number): void {
    if ((this.#cost += cost) <= MAX_COST) return;
    throw (this.limitError ??= new ExpressionError(`it exceeds the cost limit of ${MAX_COST}`));
  }
}

/** An operator or a function of an expression, with GATE's checks around the library's. */
export type Operation = (operands: unknown[], evaluation: Evaluation) => unknown;

const getEnvironment = createLazy(
  () => new (loadCel().Environment)({ unlistedVariablesAreDyn: true }),
);

/** `source` names its operands `a`, `b` and `c`. */
function createLibraryOperation(source: string): (operands: unknown[]) => unknown {
  const evaluate = getEnvironment().parse(source);
  return ([a, b, c]) => evaluate({ a, b, c }) as unknown;
}

function getTypeName(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value === 'bigint') return 'number';
  if (typeof value !== 'object') return typeof value;
  return Array.isArray(value) ? 'list' : value instanceof Map ? 'map' : 'object';
}

/** Every comparison with NaN is false, which would pass any limit. */
function assertFinite(value: unknown): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new ExpressionError('a number is not finite');
}

/** Adds the cost of reading all of `value`, and returns it. */
function addValueCost(value: unknown, evaluation: Evaluation): number {
  assertFinite(value);
  const isText = typeof value === 'string' || value instanceof Uint8Array;
  let cost = isText ? 1 + value.length / CHARACTERS_PER_UNIT : 1;
  evaluation.addCost(cost);
  if (Array.isArray(value) || value instanceof Map)
    for (const member of value.values()) cost += addValueCost(member, evaluation);
  return cost;
}

/** In CEL `['prod'] == 'prod'` is false, though a tool handler may treat the two alike. */
function assertComparable(first: unknown, second: unknown): void {
  const [left, right] = [getTypeName(first), getTypeName(second)];
  if (left !== right && left !== 'null' && right !== 'null')
    throw new ExpressionError(`it compares a ${left} with a ${right}`);
  if (Array.isArray(first) && Array.isArray(second))
    for (const [index, item] of second.entries()) assertComparable(first[index] ?? null, item);
  if (first instanceof Map && second instanceof Map)
    for (const [key, member] of second) assertComparable(first.get(key) ?? null, member);
}

/** As in JSON, the keys of a map are strings. */
function toMapKey(key: unknown): string {
  if (typeof key !== 'object' || key === null) return String(key);
  throw new ExpressionError(`it uses a ${getTypeName(key)} as a map key`);
}

const toInteger = (value: unknown): unknown =>
  Number.isSafeInteger(value) ? BigInt(value as number) : value;

/** JSON has one type of number, so an `int` beside a `double` is converted. */
function calculate(operator: string, left: number, right: number): number {
  let result = left % right;
  if (operator === '+') result = left + right;
  else if (operator === '-') result = left - right;
  else if (operator === '*') result = left * right;
  else if (operator === '/') result = left / right;
  assertFinite(result);
  if (Number.isInteger(result)) return result;
  const scale = '+-'.includes(operator) ? [left, right, result] : [result];
  const integerDigits = Math.floor(Math.log10(Math.max(...scale.map(Math.abs)))) + 1;
  return Number(result.toFixed(Math.min(Math.max(DECIMAL_DIGITS - integerDigits, 0), 100)));
}

export function createBinaryOperation(operator: string): Operation {
  const apply = createLibraryOperation(`a ${operator} b`);
  const isArithmetic = '+-*/%'.includes(operator);
  return (operands, evaluation) => {
    const [left, right] = operands;
    for (const operand of operands) addValueCost(operand, evaluation);
    if (operator === '==' || operator === '!=') assertComparable(left, right);
    if (operator === 'in') {
      if (right instanceof Map) return right.has(toMapKey(left));
      const isFound = apply(operands);
      if (!isFound && Array.isArray(right)) for (const item of right) assertComparable(left, item);
      return isFound;
    }
    const hasDouble = typeof left === 'number' || typeof right === 'number';
    return isArithmetic && hasDouble && operands.every((item) => getTypeName(item) === 'number')
      ? calculate(operator, Number(left), Number(right))
      : apply(operands);
  };
}

export function createIndexOperation(): Operation {
  const apply = createLibraryOperation('a[b]');
  return ([holder, key]) => apply([holder, holder instanceof Map ? toMapKey(key) : toInteger(key)]);
}

/** Replaces the library's map literal, which drops keys such as `constructor` and `prototype`. */
export const createMap: Operation = (entries) =>
  new Map((entries as [unknown, unknown][]).map(([key, value]) => [toMapKey(key), value]));

export function createFunctionOperation(name: string, isMethod: boolean, count: number): Operation {
  const [receiver, ...rest] = ['a', 'b', 'c'].slice(0, count);
  const apply = createLibraryOperation(
    isMethod ? `${receiver}.${name}(${rest.join()})` : `${name}(${[receiver, ...rest].join()})`,
  );
  const takesIntegers = isMethod || name === 'timestamp';
  return (operands, evaluation) => {
    const [first] = operands;
    // The library parses a duration with a pattern that backtracks.
    if (name === 'duration' && typeof first === 'string' && first.length > MAX_DURATION_LENGTH)
      throw new ExpressionError(`a duration has more than ${MAX_DURATION_LENGTH} characters`);
    if (first instanceof Date && count > 1) evaluation.addCost(TIME_ZONE_COST);
    if (name === 'size' && Array.isArray(first)) return apply(operands);
    // A search or a join may read one operand once for each part of the other.
    evaluation.addCost(
      operands.reduce<number>((cost, operand) => cost * addValueCost(operand, evaluation), 1),
    );
    return apply(takesIntegers ? operands.map(toInteger) : operands);
  };
}

/** Adds the items of a list, with the rounding of `+`. */
export const sumNumbers: Operation = ([list], evaluation) => {
  if (!Array.isArray(list))
    throw new ExpressionError(`sum expects a list, and received a ${getTypeName(list)}`);
  addValueCost(list, evaluation);
  return list.reduce<number>((total, item) => {
    if (getTypeName(item) === 'number') return calculate('+', total, Number(item));
    throw new ExpressionError(`sum expects numbers, and received a ${getTypeName(item)}`);
  }, 0);
};

/** Replaces the library's `matches`, which backtracks. */
export function createMatchOperation(pattern: { test(text: string): boolean }): Operation {
  return ([text], evaluation) => {
    if (typeof text !== 'string')
      throw new ExpressionError(`matches expects a string, and received a ${getTypeName(text)}`);
    evaluation.addCost(1 + text.length);
    return pattern.test(text);
  };
}

/** Replaces the library's `has`, which is false for a holder of the wrong type. */
export function createPresenceOperation(key: string): Operation {
  return ([holder]) => {
    if (holder instanceof Map) return holder.has(key);
    throw new ExpressionError(`has expects a map, and received a ${getTypeName(holder)}`);
  };
}

/** Adds the cost of a macro's loop before it starts. */
export const checkRange: Operation = ([range], evaluation) => {
  const items = range instanceof Map ? [...range.keys()] : range;
  if (!Array.isArray(items))
    throw new ExpressionError(`it iterates over a ${getTypeName(range)}; expected a list or a map`);
  evaluation.addCost(1 + items.length * ITERATION_COST);
  return items;
};

/** Returns its operand, unless calls are missing from `history`. */
export const requireCompleteHistory: Operation = ([value], { isHistoryComplete }) => {
  if (isHistoryComplete) return value;
  throw new ExpressionError('it needs earlier calls of which GATE has no record');
};
