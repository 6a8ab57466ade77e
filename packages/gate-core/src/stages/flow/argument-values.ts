import { isLikelyTypo } from '../../policy/nearest-name.ts';
import type { Effect } from '../../policy/tool-description.ts';
import type { ToolAction } from '../../run/tool-action.ts';
import { isPlainObject, toJson } from '../../values/json.ts';
import { listRecipients } from './recipients.ts';
import type { Target } from './tool-profile.ts';

/** One string, number or boolean among a call's arguments. */
export interface ArgumentValue {
  /** Its dotted path, without array indexes. */
  readonly argument: string;
  readonly value: string;
  readonly isBoolean?: boolean;
  /** Present if it is a target. */
  readonly target?: Pick<Target, 'from'>;
}

export interface CallValues {
  readonly targets: readonly ArgumentValue[];
  readonly others: readonly ArgumentValue[];
  /** The recipients in `others`, which are targets although `targets` omits their argument. */
  readonly recipients: readonly ArgumentValue[];
}

const EVERY_ARGUMENT: readonly Target[] = [{ keys: [] }];
const FIELD_NAME = /^(?!.{0,63}\d{4})[\p{L}_$][\p{L}\p{N}_$ -]{0,63}$/u;

/** Every value in the arguments. A key that is no field name, such as an address or an account, is one too. */
export function listArgumentValues(
  toolArgs: unknown,
  targets: readonly Target[] = [],
): ArgumentValue[] {
  const values: ArgumentValue[] = [];
  const visit = (value: unknown, argument: string, pending: readonly Target[]): void => {
    if (value === undefined || value === null) return;
    if (typeof value !== 'object') {
      // Text where a path expects an object may be that object, to the tool.
      const target = pending.find(({ from }) => from) ?? pending[0];
      const text = String(value as string).trim();
      if (text)
        values.push({ argument, value: text, isBoolean: typeof value === 'boolean', target });
    } else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        const nested = pending.map((target) => stripPathPrefix(target, String(index)) ?? target);
        visit(item, argument, nested);
      }
    } else if (!isPlainObject(value)) visit(toJson(value), argument, pending);
    else {
      // The model chooses a map's keys, so those on the way to a target are targets.
      const isMap = argument !== '' && pending.some(({ keys }) => keys[0] === '*');
      const enclosing = pending.filter(({ keys }) => keys.length === 0);
      for (const [key, member] of Object.entries(value)) {
        if (isMap) visit(key, argument, EVERY_ARGUMENT);
        else if (!FIELD_NAME.test(key)) visit(key, argument || key, enclosing);
        const nested = pending.flatMap((target) => getNestedTarget(target, key, value) ?? []);
        visit(member, argument ? `${argument}.${key}` : key, nested);
      }
    }
  };
  visit(toolArgs, '', targets);
  return values;
}

/** The rest of `target` inside the member `key` of `object`, if the member is on its path. */
function getNestedTarget(target: Target, key: string, object: object): Target | undefined {
  // A handler that copies the object inherits whatever `__proto__` holds.
  const nested = key === '__proto__' ? target : stripPathPrefix(target, key);
  if (nested) return nested;
  // A near miss of a target's key, such as `To` for `to`, is a target too.
  const [first = '', ...keys] = target.keys;
  const isMisspelt = !Object.hasOwn(object, first) && isLikelyTypo(first, key);
  return isMisspelt ? { keys, from: target.from } : undefined;
}

/** What is left of a target's path inside the member `key`, if the path leads there. */
function stripPathPrefix(target: Target, key: string): Target | undefined {
  const { keys, from } = target;
  if (keys.length === 0) return target;
  if (keys[0] === '*' || keys[0] === key) return { keys: keys.slice(1), from };
  const parts = key.split('.');
  const isPrefix = parts.every((part, index) => part === keys[index]);
  return isPrefix ? { keys: keys.slice(parts.length), from } : undefined;
}

/** A call's targets, and the rest of its values. Targets that a contract noted replace the policy's. */
export function splitArguments(
  { toolArgs, notes }: ToolAction,
  effect: Effect | undefined,
  declared: readonly Target[] = EVERY_ARGUMENT,
): CallValues {
  if (notes?.isFixed && notes.targets?.length === 0)
    return { targets: [], others: [], recipients: [] };
  const values = listArgumentValues(toolArgs, notes?.targets ? [] : declared);
  const targets =
    notes?.targets?.map((value) => ({
      argument: values.find((item) => item.value.includes(value))?.argument ?? 'target',
      value,
    })) ?? values.filter(({ target }) => target);
  // A boolean identifies nothing, so it is checked only if the call has no other target.
  const nonBoolean = targets.filter(({ isBoolean }: ArgumentValue) => !isBoolean);
  const others = values.filter(({ target }) => !target);
  const listed = new Set(targets.map(({ value }) => value));
  const candidates = notes?.targets && effect !== 'send' ? [] : others;
  const recipients = candidates
    .flatMap((item) => listRecipients(item, effect))
    .filter(({ value }) => !listed.has(value));
  return { targets: nonBoolean.length > 0 ? nonBoolean : targets, others, recipients };
}
