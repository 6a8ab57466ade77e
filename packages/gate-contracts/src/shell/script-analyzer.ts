import type { Effect, Notes } from '@guarded-agents/gate-core';
import { isAbsolute, posix } from 'node:path';
import { quoteExcerpt, throwViolation } from '../common/violation.ts';
import { isComputed, type Argument } from './argument.ts';
import type { Access, FileAccessPolicy } from './file-access.ts';
import { listPipelineFiles } from './file-listings.ts';
import { listFileOperands, REMOVING_PROGRAMS, type ParsedCommand } from './file-operands.ts';
import { expandScriptShorthand, parseGlobalOptions } from './global-options.ts';
import { findCodeSource, inspectInlineCode } from './interpreters.ts';
import { findProgram } from './known-programs.ts';
import { getEffect, parseArguments, rejectEscapes } from './program-effect.ts';
import type { ProgramRule, ProgramRules } from './program-rules.ts';
import { ScriptEffects } from './script-effects.ts';
import { hasInput, walkScript, type CommandInput, type ScriptListener } from './syntax-walk.ts';
import type { VariableRules } from './variable-rules.ts';
import { canExist, getDestination, WorkingDirectory } from './working-directory.ts';
import { WRAPPERS, type WrapperListener } from './wrappers.ts';

const MAX_WRAPPERS = 8;
const STREAMS = new Set(['/dev/null', '/dev/stdout', '/dev/stderr']);
// A package in a local directory, with any extras, as in `.[dev]`.
const LOCAL_PACKAGE = /^(?:\.{1,2}|\.{0,2}\/[\w./-]*)(?:\[[\w,-]+\])?$/;
const INSTALLED_PROGRAM = /(?:node_modules\/\.bin|venv\/bin)\/+[^/]+$/;

export interface ShellRules {
  readonly programs: ProgramRules;
  readonly variables: VariableRules;
  readonly files: FileAccessPolicy;
  /** The absolute directory against which relative paths are resolved, if the policy gives it. */
  readonly base: string | undefined;
  readonly hasWriteRoots: boolean;
  readonly trustRoots: boolean;
  readonly denyEffects: readonly Effect[];
}

/** Validates one call's script, and accumulates its effect and targets. */
export class ScriptAnalyzer implements ScriptListener, WrapperListener {
  readonly directory: WorkingDirectory;
  readonly loopVariables = new Map<string, readonly string[]>();
  input: CommandInput = { upstream: [] };
  scriptDepth = 0;
  readonly #rules: ShellRules;
  readonly #effects: ScriptEffects;
  #changesDirectory = false;
  #hasDownloaded = false;
  #relativeProgram: string | undefined;
  #pathCheckCount = 0;
  #wrapperDepth = 0;

  /** `initialDirectory` is where the script starts, if that is not `rules.base`. */
  constructor(rules: ShellRules, initialDirectory?: string) {
    this.#rules = rules;
    this.directory = new WorkingDirectory(initialDirectory);
    this.#changesDirectory = initialDirectory !== undefined;
    this.#effects = new ScriptEffects(this.directory, rules.base);
  }

  getNotes(): Notes {
    if (this.#changesDirectory && this.#relativeProgram !== undefined)
      throwViolation(
        'program',
        `changes directory and runs ${quoteExcerpt(this.#relativeProgram)}, which could then be another file`,
      );
    return this.#effects.getNotes();
  }

  analyzeScript(source: string): void {
    walkScript(source, this);
  }

  /** A `cd` in a loop also applies to the commands before it, in the next iteration. */
  analyzeLoop(visit: () => void): void {
    const [{ changeCount }, effectCount, pathCheckCount] = [
      this.directory,
      this.#effects.count,
      this.#pathCheckCount,
    ];
    visit();
    if (this.directory.changeCount === changeCount) return;
    if (this.#pathCheckCount > pathCheckCount)
      throwViolation('path', 'changes directory in a loop, so its paths cannot be resolved');
    this.changeDirectory();
    if (this.#effects.count > effectCount) this.#effects.addUnknownDirectory();
  }

  changeDirectory(destination?: Argument): void {
    this.#changesDirectory = true;
    this.directory.changeDirectory(destination);
  }

  checkVariable(name: string, isExported: boolean, value?: string): void {
    if (this.loopVariables.has(name))
      throwViolation('construct', `sets the loop variable ${quoteExcerpt(name)} inside its loop`);
    this.#rules.variables.validateAssignment(name, isExported, value);
  }

  checkExpansion(name: string): void {
    this.#rules.variables.validateExpansion(name);
  }

  checkEnvironmentDump(name: string): void {
    this.#rules.variables.validateDump(name);
  }

  checkRedirect(file: Argument, writes: boolean): void {
    const { value, start } = file;
    if (start === undefined && STREAMS.has(value)) return;
    if (!writes) {
      // Bash opens a connection for /dev/tcp/host/port.
      const isSubstitution = start === '/' && /^(?:<\(|~)/.test(value);
      if (
        /^\/dev\/(?:tcp|udp)\//.test(value) ||
        (start !== undefined && !isSubstitution && /^(?:\/|$)/.test(start))
      )
        throwViolation('redirect', `reads from ${quoteExcerpt(value)}, which may not be a file`);
      return this.#validatePath(file, 'read');
    }
    if (!this.#rules.hasWriteRoots)
      throwViolation(
        'redirect',
        `writes to ${quoteExcerpt(value)}, and "writeRoots" lists no directory`,
      );
    if (start !== undefined && !file.patterns)
      throwViolation(
        'redirect',
        `writes to ${quoteExcerpt(value)}, which is not known until it runs`,
      );
    // To a redirection, `-` is an ordinary file name.
    this.#validatePath(value === '-' ? { value: './-' } : file, 'write');
    if (this.#rules.trustRoots) return this.#effects.addConfinedEffect('write');
    this.#effects.addEffect('write');
    this.#effects.addPathTarget(file);
  }

  /** A file name can begin like an option, so this relies on the files under trusted roots. */
  getInputPatterns(): readonly string[] | undefined {
    const { upstream, isRedirected } = this.input;
    return this.#rules.trustRoots && !isRedirected ? listPipelineFiles(upstream) : undefined;
  }

  analyzeScriptFile(shell: string, file: Argument | undefined, args: Argument[]): void {
    if (!file || !this.#rules.files.isRestricted('run'))
      throwViolation('program', `runs ${shell} on a file or on its input, which cannot be checked`);
    this.#validateScriptFile(file);
    const { targets } = parseArguments(args, undefined);
    const effect = this.#rules.trustRoots ? 'write' : 'send';
    this.#recordCommand({ name: shell, program: undefined, effect, args, targets });
  }

  analyzeCommand([first, ...args]: Argument[]): void {
    if (!first) return;
    if (isComputed(first))
      throwViolation(
        'program',
        `runs ${quoteExcerpt(first.value)}, which is not known until it runs`,
      );
    const { programs, files } = this.#rules;
    const path = first.value;
    if (!path.includes('/') || programs.hasProgram(path) || !files.isRestricted('run'))
      return this.#analyzeGlobalOptions(path, args);
    const name = posix.basename(path);
    if (!programs.hasProgram(name) && !INSTALLED_PROGRAM.test(path))
      return this.analyzeScriptFile(path, first, args);
    // As in `.venv/bin/python`, which is a link to a file elsewhere.
    this.#rejectDownloadedCode(path);
    this.#validatePath({ value: posix.dirname(path) }, 'read');
    this.directory.runIsolated(() => this.#analyzeGlobalOptions(name, args));
  }

  /** `git -C a status` is `cd a` and `git status`, unless the policy spells that option out. */
  #analyzeGlobalOptions(executable: string, args: Argument[]): void {
    const name = getProgramName(executable);
    const { length, directories } = parseGlobalOptions(name, args);
    if (length === 0 || this.#rules.programs.hasExplicitRule(executable, args))
      return this.#analyzeProgram(executable, args, length);
    this.directory.runIsolated(() => {
      for (const directory of directories) {
        // A listed subcommand may run elsewhere only if the policy allows `cd`.
        if (name === 'git' || this.#rules.programs.hasExplicitRule(executable, args.slice(length)))
          this.#analyzeProgram('cd', [directory]);
        else this.changeDirectory(directory);
        this.directory.assumeChangeSucceeded();
      }
      this.#analyzeProgram(executable, args.slice(length));
    });
  }

  #analyzeProgram(executable: string, words: Argument[], globalOptionLength = 0): void {
    const name = getProgramName(executable);
    const isListed = this.#rules.programs.hasExplicitRule(executable, words);
    const args = isListed ? words : expandScriptShorthand(name, words);
    const { program, subcommandLength } = findProgram(name, args.slice(globalOptionLength));
    const start = globalOptionLength + subcommandLength;
    let own = args.slice(start);
    const parsed = parseArguments(own, program);
    const rule = this.#rules.programs.findRule(executable, args, parsed.optionValues);
    if (executable.includes('/')) this.#recordExecutable(executable);
    // Its options, `config`, aliases and others can run anything.
    if (name === 'git' && !program && rule.fixed.length < start)
      throwViolation(
        'program',
        `runs ${quoteExcerpt(`git ${args[globalOptionLength]?.value ?? ''}`)}, which "programs" must list in full`,
      );

    let free = args.slice(Math.max(start, rule.fixed.length));
    const wrapper = WRAPPERS.get(name);
    if (wrapper && isListedScript(name, rule)) {
      this.#recordExecutable(rule.fixed[0] as string);
      const { targets } = parseArguments(args.slice(1), undefined);
      return this.#recordCommand({
        name,
        program: undefined,
        effect: rule.effect ?? 'send',
        args: args.slice(1),
        targets,
      });
    }
    if (wrapper) own = free = this.#analyzeNested(() => wrapper(name, args, this));
    else if (name === 'cd' || name === 'pushd' || name === 'popd')
      this.changeDirectory(getDestination(name, args));
    else if (this.#rules.files.isRestricted('run')) {
      const source = findCodeSource(name, args, this.input);
      if (source?.kind === 'command')
        return this.#analyzeNested(() =>
          this.directory.runIsolated(() => this.analyzeCommand(source.words)),
        );
      if (source?.kind === 'file') this.#validateScriptFile(source.file);
      if (source?.kind === 'inline') {
        for (const path of inspectInlineCode(name, source.code)) this.#validatePath(path, 'write');
        free = free.filter((word) => word !== source.word);
      }
    }

    if (program) rejectEscapes(name, program, own, free);
    this.#checkEnvironmentAccess(name, own, program?.printsEnvironment?.(own));
    const canBeFile = (argument: Argument): boolean =>
      this.directory.resolvePaths(argument).some((path) => canExist(path, this.#rules.base));
    // A program that nothing describes may do anything, sending included.
    const effect = rule.effect ?? (program ? getEffect(program, own, canBeFile) : 'send');
    if (wrapper && name !== 'find' && effect === 'read') return;
    const targets = (wrapper ? parseArguments(own, program) : parsed).targets.filter(
      (target) => free.includes(target) || !args.includes(target),
    );
    this.#recordCommand({ name, program, effect, args: free, targets });
  }

  #analyzeNested<Result>(analyze: () => Result): Result {
    if (++this.#wrapperDepth > MAX_WRAPPERS)
      throwViolation('size', `nests more than ${MAX_WRAPPERS} wrappers`);
    const result = analyze();
    this.#wrapperDepth--;
    return result;
  }

  #checkEnvironmentAccess(
    name: string,
    args: readonly Argument[],
    printsEnvironment = false,
  ): void {
    const hasUnknownNames = name === 'printenv' && args.some(isComputed);
    const listsExports = name === 'export' && args.every(({ value }) => value === '--');
    if (printsEnvironment || hasUnknownNames || listsExports) this.checkEnvironmentDump(name);
    if (name === 'printenv') for (const { value } of args) this.checkExpansion(value);
  }

  #validateScriptFile(file: Argument): void {
    this.#rejectDownloadedCode(file.value);
    this.#validatePath(file, 'run');
  }

  #rejectDownloadedCode(file: string): void {
    if (this.#hasDownloaded)
      throwViolation(
        'code',
        `runs ${quoteExcerpt(file)} after a download, which could have written that file`,
      );
  }

  #validatePath(path: Argument, access: Access): void {
    if (this.#rules.files.isRestricted(access)) this.#pathCheckCount++;
    this.#rules.files.validateArgument(path, access, this.directory);
  }

  #recordExecutable(path: string): void {
    if (!isAbsolute(path)) this.#relativeProgram = path;
  }

  #recordCommand(command: ParsedCommand): void {
    const { name, program, effect, args } = command;
    const { trustRoots, denyEffects } = this.#rules;
    // A policy that only sets `writeRoots` binds the programs whose operands are known to be paths.
    if (program?.hasPathOperands || this.#rules.files.isRestricted('read') || trustRoots)
      for (const [path, access] of listFileOperands(command)) this.#validatePath(path, access);
    if (effect === 'read') return;

    const targets =
      trustRoots && effect === 'fetch'
        ? command.targets.filter(
            (target) => isComputed(target) || !LOCAL_PACKAGE.test(target.value),
          )
        : command.targets;
    if (trustRoots && isConfined({ ...command, targets }))
      return this.#effects.addConfinedEffect(effect);
    if (denyEffects.includes(effect))
      throwViolation(
        'effect',
        `gives ${quoteExcerpt(args.map(({ value }) => value).join(' '))} to ${name}, which has the effect "${effect}"`,
      );
    this.#hasDownloaded ||=
      name === 'curl' || name === 'wget' || (name === 'git' && effect === 'send');
    this.#effects.addEffect(effect, args.length === 0 && !hasInput(this.input));
    if (program?.hasPathOperands && targets.length > 0) {
      for (const target of targets) this.#effects.addPathTarget(target);
      return;
    }
    // Any of these words may be a relative path, so a changed directory is a target too.
    if (!trustRoots) this.#effects.addDirectoryTarget();
    for (const target of targets) this.#effects.addTarget(target);
  }
}

/** Whether a command whose paths were validated affects nothing else. */
function isConfined({ name, program, effect, args, targets }: ParsedCommand): boolean {
  if (effect === 'destroy') return REMOVING_PROGRAMS.has(name);
  if (effect === 'write' || (effect === 'fetch' && targets.length === 0)) return true;
  return program?.isLocal?.(args, targets) ?? false;
}

const getProgramName = (executable: string): string =>
  executable.startsWith('/') ? posix.basename(executable) : executable;

/** As in `bash scripts/test.sh`, where the policy lists the file. */
const isListedScript = (name: string, { fixed }: ProgramRule): boolean =>
  name.endsWith('sh') && /^[^-+]/.test(fixed[0] ?? '');
