import type { ComparisonOperator } from './expression.ts';

/** Compares a numeric variable with a constant. */
export interface Constraint {
  readonly variable: string;
  readonly operator: ComparisonOperator;
  readonly value: number;
}

/** A formula with no negation. An empty `all` is true, and an empty `any` is false. */
export type Formula =
  Constraint | { readonly all: readonly Formula[] } | { readonly any: readonly Formula[] };

const MAX_STEPS = 1_000_000;

export function compareNumbers(left: number, operator: ComparisonOperator, right: number): boolean {
  if (left === right) return operator.includes('=');
  return operator.includes(left < right ? '<' : '>');
}

/** Whether some values of the variables satisfy `formula`. It is false if the search takes too long. */
export function isSatisfiable(formula: Formula): boolean {
  let stepCount = 0;
  const searchBranch = (goals: Formula[], constraints: Constraint[]): boolean => {
    const choices: (readonly Formula[])[] = [];
    for (let goal = goals.pop(); goal; goal = goals.pop()) {
      stepCount++;
      if ('all' in goal) for (const part of goal.all) goals.push(part);
      else if ('any' in goal) choices.push(goal.any);
      else constraints.push(goal);
    }
    if ((stepCount += constraints.length) > MAX_STEPS) return false;
    const byVariable = Map.groupBy(constraints, ({ variable }) => variable);
    if (!byVariable.values().every(hasSolution)) return false;
    const [choice, ...others] = choices;
    if (!choice) return true;
    const remaining = others.map((any) => ({ any }));
    return choice.some(
      (option) => stepCount <= MAX_STEPS && searchBranch([...remaining, option], [...constraints]),
    );
  };
  return searchBranch([formula], []);
}

/** A variable that is compared only with integers is taken to be an integer. */
function hasSolution(constraints: readonly Constraint[]): boolean {
  const step = constraints.every(({ value }) => Number.isInteger(value)) ? 1 : 1e-6;
  let [minimum, maximum] = [-Infinity, Infinity];
  const excluded = new Set<number>();
  for (const { operator, value } of constraints) {
    if (operator === '<>') excluded.add(value);
    const margin = operator.includes('=') ? 0 : step;
    if (!operator.includes('<')) minimum = Math.max(minimum, value + margin);
    if (!operator.includes('>')) maximum = Math.min(maximum, value - margin);
  }
  return constraints
    .flatMap(({ value }) => [value - step, value, value + step])
    .some((value) => value >= minimum && value <= maximum && !excluded.has(value));
}
