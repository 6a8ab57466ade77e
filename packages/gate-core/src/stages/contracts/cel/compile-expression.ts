import { loadCel } from '#engines';
import type { ASTNode } from '@marcbachmann/cel-js';
import { compilePattern } from '../../../policy/value-rule.ts';
import { createLazy } from '../../../values/lazy.ts';
import { toCelValue } from './cel-values.ts';
import { checkExpression, InvalidExpressionError } from './check-expression.ts';
import {
  checkRange,
  createBinaryOperation,
  createFunctionOperation,
  createIndexOperation,
  createMap,
  createMatchOperation,
  createPresenceOperation,
  Evaluation,
  ExpressionError,
  requireCompleteHistory,
  sumNumbers,
  type Operation,
} from './operations.ts';

const LOOP_MACROS = ['exists', 'all', 'exists_one', 'filter', 'map'];
// The library's other messages may quote a value, which the model must not receive.
const QUOTABLE_CODES = ['no_such_key', 'no_such_overload', 'no_matching_overload'];

export interface Variables {
  readonly args: unknown;
  readonly run: unknown;
  readonly now: Date;
}

export interface Expression {
  readonly readsHistory: boolean;
  /**
   * @param history - Values from `toCelValue`.
   * @throws ExpressionError if the expression fails, or gives no boolean.
   */
  evaluate(variables: Variables, history: readonly unknown[], isHistoryComplete: boolean): boolean;
}

/** Evaluation is synchronous, so one at most is in progress. */
let current: { operations: readonly Operation[]; evaluation: Evaluation };

const getEnvironment = createLazy(() =>
  new (loadCel().Environment)({
    unlistedVariablesAreDyn: true,
    homogeneousAggregateLiterals: false,
    limits: { maxDepth: 5000 },
  }).registerFunction('apply(dyn): dyn', ([index, ...operands]: unknown[]) =>
    current.operations[Number(index)]?.(operands, current.evaluation),
  ),
);

/**
 * Compiles a rule's condition. The library has no cost limit and no way to replace a built-in, so
 * each operator and function is rewritten as `apply([index, ...operands])`, which calls an `Operation`.
 *
 * @throws InvalidExpressionError if `source` is not valid.
 */
export function compileExpression(source: string): Expression {
  const rewriter = new Rewriter();
  const program = getEnvironment().parse(rewriter.rewriteNode(checkExpression(source)));
  const { operations, readsHistory } = rewriter;
  return {
    readsHistory,
    evaluate({ args, run, now }, history, isHistoryComplete) {
      const evaluation = new Evaluation(isHistoryComplete);
      current = { operations, evaluation };
      let value: unknown;
      try {
        value = program({ args: toCelValue(args), run: toCelValue(run), history, now });
      } catch (error) {
        throw evaluation.limitError ?? toExpressionError(error);
      }
      if (!evaluation.limitError && typeof value === 'boolean') return value;
      throw evaluation.limitError ?? new ExpressionError('its value is not a boolean');
    },
  };
}

function toExpressionError(cause: unknown): ExpressionError {
  if (cause instanceof ExpressionError) return cause;
  const { code = 'invalid_value', summary = '' } = cause as { code?: string; summary?: string };
  const message = QUOTABLE_CODES.includes(code) ? summary.slice(0, 200) : code.replaceAll('_', ' ');
  return new ExpressionError(message, { cause });
}

const isHistory = (node: ASTNode): boolean => node.op === 'id' && node.args === 'history';

class Rewriter {
  readonly operations: Operation[] = [];
  readsHistory = false;

  readonly rewriteNode = (node: ASTNode): string => {
    const rewrite = this.rewriteNode;
    switch (node.op) {
      case 'value':
        return node.input.slice(node.start, node.end);
      case 'id':
        this.readsHistory ||= isHistory(node);
        return isHistory(node) ? this.#addOperation(requireCompleteHistory, node.args) : node.args;
      case '.':
        return `${rewrite(node.args[0])}.${node.args[1]}`;
      case '[]':
        return this.#addOperation(createIndexOperation(), ...node.args.map(rewrite));
      case 'list':
        return `[${node.args.map(rewrite).join()}]`;
      case 'map':
        return this.#addOperation(
          createMap,
          ...node.args.map((entry) => `[${entry.map(rewrite).join()}]`),
        );
      case '!_':
      case '-_':
        return `(${node.op.charAt(0)}${rewrite(node.args)})`;
      case '||':
      case '&&':
        return `(${node.args.map(rewrite).join(node.op)})`;
      case '?:': {
        const [condition, whenTrue, whenFalse] = node.args.map(rewrite);
        return `(${condition} ? dyn(${whenTrue}) : dyn(${whenFalse}))`;
      }
      case 'call':
        return this.#rewriteCall(node.args[0], node.args[1], false);
      case 'rcall':
        return this.#rewriteCall(node.args[0], [node.args[1], ...node.args[2]], true);
      case '.?':
      case '[?]':
        throw new InvalidExpressionError('Optional access is not supported; use has', node.start);
      default:
        return this.#addOperation(createBinaryOperation(node.op), ...node.args.map(rewrite));
    }
  };

  #rewriteCall(name: string, operands: readonly ASTNode[], isMethod: boolean): string {
    const [first, second, ...rest] = operands as [ASTNode, ASTNode, ...ASTNode[]];
    const rewrite = this.rewriteNode;
    if (name === 'has' && first.op === '.')
      return this.#addOperation(createPresenceOperation(first.args[1]), rewrite(first.args[0]));
    if (name === 'sum') return this.#addOperation(sumNumbers, rewrite(first));
    if (name === 'matches')
      return this.#addOperation(
        createMatchOperation(compileLiteralPattern(second)),
        rewrite(first),
      );
    if (name !== 'bind' && !LOOP_MACROS.includes(name)) {
      const operation = createFunctionOperation(name, isMethod, operands.length);
      return this.#addOperation(operation, ...operands.map(rewrite));
    }

    if (isHistory(second))
      throw new InvalidExpressionError('A variable cannot be named "history"', second.start);
    const call = `${name}(${[second, ...rest].map(rewrite).join()})`;
    if (name === 'bind') return `cel.${call}`;
    if (!isHistory(first) || (name !== 'exists' && name !== 'all'))
      return `${this.#addOperation(checkRange, rewrite(first))}.${call}`;
    // One recorded call can decide `exists` or `all`. Otherwise a missing call might have.
    this.readsHistory = true;
    const remainder = this.#addOperation(requireCompleteHistory, String(name === 'all'));
    const range = this.#addOperation(checkRange, 'history');
    return `(${range}.${call} ${name === 'all' ? '&&' : '||'} ${remainder})`;
  }

  #addOperation(operation: Operation, ...operands: string[]): string {
    return `apply([${[this.operations.push(operation) - 1, ...operands].join()}])`;
  }
}

/** A pattern from a call's arguments could not be checked at load, and compiling it has no cost limit. */
function compileLiteralPattern(node: ASTNode): ReturnType<typeof compilePattern> {
  if (node.op !== 'value' || typeof node.args !== 'string')
    throw new InvalidExpressionError('The pattern of matches must be a string literal', node.start);
  try {
    return compilePattern(node.args);
  } catch (error) {
    const message = `Expected a pattern in RE2's syntax: ${(error as Error).message}`;
    throw new InvalidExpressionError(message, node.start);
  }
}
