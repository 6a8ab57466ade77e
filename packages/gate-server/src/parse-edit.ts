import type { JsonObject } from '@guarded-agents/gate-core';
import { isPlainObject } from '@guarded-agents/gate-core/internal';
import { parseWithToolSchema } from '@guarded-agents/gate-enforcement';

const INTEGER = /^-?\d+$/;

/**
 * Parses an approver's arguments. A request shows an integer beyond 2^53 as a string, which becomes
 * an integer again where `originalArgs` has one.
 *
 * @throws TypeError if `inputSchema` rejects `editedArgs`.
 */
export async function parseEdit(
  editedArgs: JsonObject,
  originalArgs: unknown,
  inputSchema: object | undefined,
): Promise<unknown> {
  // The schema's validator accepts no bigint.
  await parseWithToolSchema(
    inputSchema,
    restoreIntegers(editedArgs, originalArgs, Number) as JsonObject,
  );
  return restoreIntegers(editedArgs, originalArgs, BigInt);
}

function restoreIntegers(
  edited: unknown,
  original: unknown,
  parseDigits: (digits: string) => number | bigint,
): unknown {
  if (typeof original === 'bigint' && typeof edited === 'string' && INTEGER.test(edited))
    return parseDigits(edited);
  if (Array.isArray(edited) && Array.isArray(original))
    return edited.map((item, index) =>
      restoreIntegers(item, original[index] ?? original.at(-1), parseDigits),
    );
  if (!isPlainObject(edited) || !isPlainObject(original)) return edited;
  return Object.fromEntries(
    Object.entries(edited).map(([key, value]) => [
      key,
      restoreIntegers(value, original[key], parseDigits),
    ]),
  );
}
