import type { DescribedTool } from '@guarded-agents/gate-enforcement';
import type { Argument } from '../../../inputs/tool-arguments.ts';
import { splitIntoWords } from './vocabulary.ts';

const PATH_NAME = /\b(?:file(?: ?name)?|(?:file)?path|dir|directory|folder)$/;
const OUTPUT_NAME = /\b(?:save|out|output|dest|destination|export|download|write)\b/;
const OUTPUT_ONLY_NAME = /^(?:out(?:file|dir)|(?:save|write|export) (?:to|as))$/;
const WRITES =
  /\b(?:sav(?:e|es|ing)|writ(?:e|es|ing)|to store|export|dump|output (?:file|path|directory)|(?:be|is|are) (?:saved|written))\b/i;
const CAPTURES = /\b(?:screenshot|capture|dump)\b/;

/** Whether an argument names a file that the tool writes, whatever the tool's hints say. */
export function isOutputPath(
  { name, description, types, choices }: Argument,
  tool: DescribedTool,
): boolean {
  if (choices || types.some((type) => type !== 'string')) return false;
  const words = splitIntoWords(name).join(' ');
  if (OUTPUT_ONLY_NAME.test(words)) return true;
  if (!PATH_NAME.test(words))
    return OUTPUT_NAME.test(words) && /\b(?:file|path|directory)\b/i.test(description);
  return (
    OUTPUT_NAME.test(words) ||
    WRITES.test(description || tool.description) ||
    CAPTURES.test(splitIntoWords(tool.name).join(' '))
  );
}
