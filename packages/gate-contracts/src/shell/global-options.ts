import { isComputed, type Argument } from './argument.ts';

interface GlobalOptions {
  /** Options that stand alone, or have their value attached. */
  readonly switches?: RegExp;
  /** Options whose value is the directory in which the subcommand runs. */
  readonly directory?: RegExp;
  /** Matches an option and its value, joined by a space, where the value runs nothing. */
  readonly valued?: RegExp;
}

const GLOBAL_OPTIONS = new Map<string, GlobalOptions>(
  Object.entries({
    git: {
      switches: /^--no-pager$/,
      directory: /^-C$/,
      valued:
        /^-c (?:(?:color|advice)\.[\w.]+=\w+|user\.(?:name|email)=.*|core\.(?:quotepath=\w+|pager=cat))$/i,
    },
    npm: {
      switches: /^(?:-s|--silent|--workspaces|--workspace=[\w@][\w@/-]*)$/,
      directory: /^--prefix$/,
      valued: /^(?:-w|--workspace) [\w@][\w@/-]*$/,
    },
    npx: { switches: /^(?:-y|--yes|--no|--no-install)$/ },
    pnpm: {
      switches: /^(?:-[rsw]|--silent|--recursive|--filter=.+)$/,
      directory: /^(?:-C|--dir)$/,
      valued: /^(?:-F|--filter) /,
    },
    yarn: { switches: /^(?:-s|--silent)$/, directory: /^--cwd$/, valued: /^workspace / },
    go: { directory: /^-C$/ },
    cargo: { switches: /^(?:\+[\w.-]+|-q|--quiet|--offline|--locked)$/ },
  }),
);

/** Inserts the `run` that `pnpm test:unit` leaves out. No built-in subcommand has a colon. */
export function expandScriptShorthand(name: string, args: Argument[]): Argument[] {
  const isScript =
    /^(?:pnpm|yarn|bun)$/.test(name) && /^\w[\w-]*(?::[\w-]+)+$/.test(args[0]?.value ?? '');
  return isScript ? [{ value: 'run' }, ...args] : args;
}

/**
 * Finds where the options before a subcommand end, as in `npm --prefix api test`.
 *
 * @returns Their length in words, and the directories that they enter, in order.
 */
export function parseGlobalOptions(
  name: string,
  args: readonly Argument[],
): { length: number; directories: Argument[] } {
  const { switches, directory, valued } = GLOBAL_OPTIONS.get(name) ?? {};
  const directories: Argument[] = [];
  let length = 0;
  for (let option; (option = args[length]) && !isComputed(option);) {
    const next = args[length + 1];
    if (switches?.test(option.value)) length++;
    else if (next && !next.splits && directory?.test(option.value)) {
      directories.push(next);
      length += 2;
    } else if (next && !isComputed(next) && valued?.test(`${option.value} ${next.value}`))
      length += 2;
    else break;
  }
  return { length, directories };
}
