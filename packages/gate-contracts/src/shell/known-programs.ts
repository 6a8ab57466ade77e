import { isComputed, type Argument } from './argument.ts';
import { GIT_COMMANDS } from './git-commands.ts';
import {
  definePrograms,
  defineReader,
  SEARCH,
  SEARCH_OPTIONS,
  splitWords,
  type Program,
} from './program.ts';
import {
  findUnsafeAwkArgument,
  findUnsafePrintfArgument,
  findUnsafeSedArgument,
  findUnsafeSetArgument,
  findUnsafeTarArgument,
  findUnsafeTestArgument,
} from './unsafe-arguments.ts';

const LOOPBACK_URL = /^(?:https?:\/\/)?(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/|$)/;
const CURL_READ_OPTION =
  /^(?:-[fiIksSv]*[fiIksSvoHmw]|--(?:fail|include|head|silent|show-error|verbose|header|max-time|output|write-out))$/;

const isLoopbackRead = (args: readonly Argument[], targets: readonly Argument[]): boolean =>
  args.every(
    (argument) =>
      !isComputed(argument) &&
      (argument.value.startsWith('-')
        ? CURL_READ_OPTION.test(argument.value)
        : !/^@|%output/.test(argument.value)),
  ) && targets.every(({ value }) => value === '/dev/null' || LOOPBACK_URL.test(value));

const KNOWN_PROGRAMS: ReadonlyMap<string, Program> = new Map<string, Program>([
  ...definePrograms(
    `: true false echo pwd cd pushd popd exit break continue sleep ls cat tac wc tr rev fold
     comm cmp diff stat du df basename dirname realpath readlink seq expr
     which type whoami id uname nproc od hexdump strings md5sum sha1sum sha256sum
     env sudo doas timeout nice stdbuf setsid time nohup exec builtin busybox command xargs
     sh bash dash eval export unset read`,
    { effect: 'read' },
  ),
  // `wait -p name` sets a variable.
  [
    'wait',
    { effect: 'read', unsafe: (args) => args.find(({ value }) => !/^(?:%?\d+|\$!)$/.test(value)) },
  ],
  ...definePrograms('test [', { effect: 'read', unsafe: findUnsafeTestArgument }),
  ...definePrograms('head tail', { effect: 'read', content: splitWords('-n -c --lines --bytes') }),
  ...definePrograms('cut paste', {
    effect: 'read',
    content: splitWords('-d -f -c --delimiter'),
    switches: /^-(?:s|[fc][\d,-]+)$/,
  }),
  ...definePrograms('nl column join', {
    effect: 'read',
    content: splitWords('-s --separator'),
    switches: /^-(?:t|b\w)$/,
  }),
  ...definePrograms('grep egrep fgrep', SEARCH),
  [
    'ps',
    {
      effect: 'read',
      printsEnvironment: (args) =>
        args.some(({ value }) => /^(?:[aux]*e[auxw]*|[auxw]+e|-\w*E\w*)$/.test(value)),
    },
  ],
  [
    'printenv',
    {
      effect: 'read',
      printsEnvironment: (args) => args.every(({ value }) => value.startsWith('-')),
    },
  ],
  [
    'jq',
    {
      effect: 'read',
      switches: /^-[CMSacejnrs]+$/,
      leadingContent: { unless: splitWords('-f --from-file --rawfile --slurpfile') },
      printsEnvironment: (args) => args.some(({ value }) => /\$ENV|(?<![.\w"/-])env\b/.test(value)),
    },
  ],
  ...definePrograms('awk gawk mawk', {
    effect: 'read',
    unsafe: findUnsafeAwkArgument,
    content: ['-F', '-v'],
    switches: /^-[Fv]./,
    leadingContent: { unless: ['-f'] },
    printsEnvironment: (args) => args.some(({ value }) => value.includes('ENVIRON')),
  }),
  [
    'sed',
    {
      ...defineReader('-i --in-place'),
      unsafe: findUnsafeSedArgument,
      suffixOption: '-i',
      content: splitWords('-e -ne -Ee -re'),
      switches: /^(?:-[nErsuzi]+(?:\.\w+)?|--[a-z-]+)$/,
      leadingContent: { unless: ['-e', '-f'] },
    },
  ],
  ['printf', { effect: 'read', unsafe: findUnsafePrintfArgument }],
  [
    'set',
    {
      effect: 'read',
      unsafe: findUnsafeSetArgument,
      printsEnvironment: (args) => args.length === 0,
    },
  ],
  [
    'rg',
    {
      ...SEARCH,
      content: [...SEARCH_OPTIONS, ...splitWords('-t -T --type')],
      switches:
        /^(?:-[FHILNSUabchilnopqsuvwxz]*(?:[ABCm]\d+)?|--(?:hidden|no-heading|line-number|ignore-case))$/,
      escapes: splitWords('--pre --hostname-bin'),
    },
  ],
  [
    'sort',
    {
      ...defineReader('-o --output', '--compress-program'),
      content: splitWords('-t -k'),
      switches: /^-[bfghnruV]+$/,
      joinedTarget: /^-\w*?o(.+)/s,
    },
  ],
  ['base64', { ...defineReader('-o --output'), joinedTarget: /^-[dD]*[io](.+)/s }],
  ['uniq', { effect: 'read', hasPathOperands: true, maxOperands: 1 }],
  ['tree', defineReader('-o -R')],
  ['file', defineReader('-C --compile')],
  ['date', { effect: 'read', raisedBy: [['write', ['-s', '--set', /^\d{8,}(?:\.\d\d)?$/]]] }],
  [
    'find',
    {
      effect: 'read',
      hasPathOperands: true,
      escapes: ['-files0-from'],
      raisedBy: [
        ['write', splitWords('-fprint -fprint0 -fprintf -fls')],
        ['destroy', ['-delete']],
      ],
    },
  ],
  ...definePrograms('cp mv ln', {
    effect: 'write',
    hasPathOperands: true,
    joinedTarget: /^-\w*?t(.+)/s,
  }),
  ...definePrograms('touch mkdir tee gzip gunzip unzip', {
    effect: 'write',
    hasPathOperands: true,
  }),
  [
    'chmod',
    {
      effect: 'write',
      hasPathOperands: true,
      switches: /^-[Rfv]+$/,
      leadingContent: {
        unless: ['--reference'],
        pattern: /^(?:[0-7]{3,4}|[ugoa]*[-+=][-+=,ugoarwxXst]*)$/,
      },
    },
  ],
  ...definePrograms('chown chgrp', { effect: 'write', hasPathOperands: true }),
  ...definePrograms('rm rmdir unlink shred truncate', { effect: 'destroy', hasPathOperands: true }),
  ...definePrograms('dd kill pkill killall', { effect: 'destroy' }),
  [
    'tar',
    {
      effect: 'write',
      escapes:
        splitWords(`-I -F --use-compress-program --to-command --checkpoint-action --info-script
        --new-volume-script --rsh-command --rmt-command`),
      raisedBy: [['destroy', splitWords('--remove-files --delete --recursive-unlink')]],
      unsafe: findUnsafeTarArgument,
    },
  ],
  [
    'curl',
    {
      effect: 'fetch',
      escapes: splitWords('-K --config --engine'),
      // Each option has an `--expand-` variant, whose value is filled in from files and the environment.
      unsafe: (args) => args.find(({ value }) => value.startsWith('--expand-')),
      raisedBy: [
        // `@name` stands for a file's content, and `%output{name}` writes to one.
        ['send', [/^(?:-\w+|--[\w-]+=)?@/, /^--url-q/, /%output\{/]],
        [
          'send',
          splitWords(
            '-d -F -T -X -Q --data-ascii --data-binary --data-raw --data-urlencode --form-string --json --upload-file --request --quote',
          ),
        ],
        [
          'write',
          splitWords(
            '-o -O -c -D --output --remote-name-all --cookie-jar --dump-header --trace-ascii --stderr --libcurl --etag-save --hsts --alt-svc',
          ),
        ],
      ],
      isLocal: isLoopbackRead,
      content: splitWords(
        '-w --write-out -X --request -H --header -d --data --data-raw --json -m --max-time',
      ),
      switches:
        /^(?:-[fGiIkLsSv]+|--(?:compressed|fail|include|location|show-error|silent|verbose))$/,
      joinedTarget: /^-\w*?[ox](.+)/s,
    },
  ],
  [
    'wget',
    { effect: 'send', escapes: splitWords('-e -i --execute --config --input-file --use-askpass') },
  ],
]);

const INSTALLER: Program = {
  effect: 'send',
  content: splitWords('-r --requirement'),
  switches: /^-[qU]$/,
};

/** A requirements file is content if it is local, and a target if it may be a URL. */
function describeInstaller(args: readonly Argument[]): Program {
  const hasRemoteRequirements = args.some(
    (argument, index) =>
      (isComputed(argument) || argument.value.includes('://')) &&
      (/^(?:-r|--requirement)/.test(argument.value) ||
        INSTALLER.content?.includes(args[index - 1]?.value ?? '')),
  );
  return hasRemoteRequirements ? { ...INSTALLER, content: [] } : INSTALLER;
}

const BUILD_TOOLS = new Set(splitWords('npm pnpm yarn bun go cargo pip pip3'));
const LOCAL_SUBCOMMAND = /^(?:test|build|lint|check|vet|fmt)$/;
const OTHER_SUBCOMMAND = /^(?:run|install|ci)$/;

export interface ProgramMatch {
  readonly program: Program | undefined;
  /** The number of leading arguments that name a subcommand, and so are no targets. */
  readonly subcommandLength: number;
}

/** Looks up a program, or its subcommand. `args` must begin after the program's global options. */
export function findProgram(name: string, args: readonly Argument[]): ProgramMatch {
  const first = args[0]?.value ?? '';
  if (name === 'git') {
    const nested = GIT_COMMANDS.get(`${first} ${args[1]?.value ?? ''}`);
    return { program: nested ?? GIT_COMMANDS.get(first), subcommandLength: nested ? 2 : 1 };
  }
  if (BUILD_TOOLS.has(name) && LOCAL_SUBCOMMAND.test(first))
    return { program: { effect: 'write' }, subcommandLength: 1 };
  if (BUILD_TOOLS.has(name) && OTHER_SUBCOMMAND.test(first))
    return {
      program: name.startsWith('pip') ? describeInstaller(args) : undefined,
      subcommandLength: 1,
    };
  return { program: KNOWN_PROGRAMS.get(name), subcommandLength: 0 };
}
