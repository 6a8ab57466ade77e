import { PASS, type ToolChecks } from '@guarded-agents/gate-core';
import { createArgumentReader } from '@guarded-agents/gate-core/internal';
import { isAbsolute, resolve } from 'node:path';
import { z } from 'zod';
import {
  argumentName,
  createArgumentCheck,
  escalateViolations,
  onViolationSetting,
  visitItems,
  requireString,
} from '../common/arguments.ts';
import { throwViolation } from '../common/violation.ts';
import { deniedGlobs, directoryName } from '../path/index.ts';
import { FileAccessPolicy } from './file-access.ts';
import { compileProgramRules, programsSetting } from './program-rules.ts';
import { ScriptAnalyzer, type ShellRules } from './script-analyzer.ts';
import { VariableRules } from './variable-rules.ts';

const MAX_LENGTH = 100_000;

const directoryNames = z.array(directoryName).min(1).optional();
const variablePatterns = z
  .array(
    z.string().regex(/^[\w*]+$/, 'Write the name of a variable, in which "*" stands for any text.'),
  )
  .optional();

export const shellSettings = z
  .strictObject({
    arg: argumentName,
    cwdArg: argumentName.optional(),
    programs: programsSetting,
    variables: variablePatterns,
    denyVariables: variablePatterns,
    readRoots: directoryNames,
    writeRoots: directoryNames,
    scriptRoots: directoryNames,
    deny: deniedGlobs,
    readOnly: deniedGlobs,
    base: directoryName.optional(),
    trustRoots: z.boolean().optional(),
    denyEffects: z.array(z.enum(['fetch', 'write', 'send', 'destroy'])).optional(),
    onViolation: onViolationSetting,
  })
  .refine(({ trustRoots, writeRoots }) => !trustRoots || writeRoots, {
    path: ['trustRoots'],
    message: '"trustRoots" needs "writeRoots".',
  });
export type ShellSettings = z.infer<typeof shellSettings>;

export function createShellContract(settings: ShellSettings): ToolChecks {
  const { arg, cwdArg, onViolation } = settings;
  const base = settings.base && resolve(settings.base);
  const rules: ShellRules = {
    programs: compileProgramRules(settings.programs),
    variables: new VariableRules(settings.variables, settings.denyVariables),
    files: new FileAccessPolicy({ ...settings, base }),
    base,
    hasWriteRoots: settings.writeRoots !== undefined,
    trustRoots: settings.trustRoots ?? false,
    denyEffects: settings.denyEffects ?? [],
  };
  const readDirectory = cwdArg === undefined ? undefined : createArgumentReader(cwdArg);

  const check = createArgumentCheck('shell', arg, (value, toolArgs) => {
    const directory = readDirectory?.(toolArgs) ?? base;
    if (readDirectory && (typeof directory !== 'string' || !isAbsolute(directory)))
      throwViolation('type', `needs an absolute directory in "${cwdArg}"`);
    const analyzer = new ScriptAnalyzer(
      rules,
      directory === base ? undefined : (directory as string),
    );
    let length = 0;
    // Each item of a list is a command line, as the OpenAI shell tool has them.
    visitItems(value, (item) => {
      const source = requireString(item, MAX_LENGTH);
      if ((length += source.length) > MAX_LENGTH)
        throwViolation('size', `is longer than ${MAX_LENGTH} characters`);
      analyzer.analyzeScript(source);
    });
    return { findings: PASS.findings, notes: analyzer.getNotes() };
  });
  return {
    before: onViolation === 'escalate' ? escalateViolations(check, cwdArg ? [cwdArg] : []) : check,
  };
}
