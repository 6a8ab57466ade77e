import { homedir, tmpdir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { Document, isSeq, visit, type Node, type Pair, type Scalar, type YAMLMap } from 'yaml';
import { UsageError } from '../../../program/usage-error.ts';
import { CODING_PROGRAMS } from './coding-programs.ts';

const splitWords = (text: string): string[] => text.trim().split(/\s+/);

const CREDENTIAL_FILES =
  splitWords(`.env .env.* .env-* .env_* .env~ .envrc *.env !.env?example !.env?sample !.env?template
  .ssh .aws .gnupg .kube .pgpass .netrc .npmrc .pypirc .git-credentials .credentials.json credentials.json
  id_rsa id_dsa id_ecdsa id_ed25519 *.pem *.key *.p12 *.pfx`);
const GATE_FILES = splitWords(
  '.gate **/bin/gate **/.bin/gate **/node_modules/@guarded-agents/gate-cli',
);
const SETTINGS_FILES = splitWords(`.git .husky .githooks .pre-commit-config.yaml .claude
  {,.}lefthook{,-local}.{yml,yaml,toml,json} .claude.json .codex .gemini .cursor .mcp.json **/.vscode/{mcp,settings,tasks}.json
  gate.{yaml,yml,json} gate[-.]*.{yaml,yml,json}`);
const SYSTEM_DIRECTORIES = splitWords('/usr /bin /lib /opt');
const TOOLCHAIN_DIRECTORIES = splitWords(
  'go/pkg/mod .cargo/registry .rustup .nvm/versions .pyenv/versions .local/lib',
);
const WRITABLE_VARIABLES =
  splitWords(`DEBUG PORT TERM COLUMNS BABEL_ENV NODE_OPTIONS NODE_PATH NODE_NO_WARNINGS PYTHONPATH
  PYTHONHASHSEED PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONIOENCODING DJANGO_SETTINGS_MODULE
  MPLBACKEND GOOS GOARCH GOFLAGS GOCACHE GO111MODULE GOMAXPROCS GODEBUG GOWORK CGO_ENABLED RUST_LOG RUST_BACKTRACE
  GOTOOLCHAIN GOEXPERIMENT RUSTFLAGS RUSTDOCFLAGS RUST_TEST_* CARGO_TERM_* CARGO_INCREMENTAL INSTA_UPDATE
  RAILS_ENV LOG_LEVEL UPDATE_* VITE_* NEXT_PUBLIC_* TEST_*`);
const CREDENTIAL_VARIABLES =
  splitWords(`*TOKEN* *SECRET* *PASSWORD* *PASSWD* *CREDENTIAL* *_KEY *_KEY_*
  *APIKEY* *_AUTH *_PAT *_DSN *_PASS *_PWD *DATABASE_UR* *REDIS_UR* *MONGO*_UR* GATE_*`);

const SANDBOX_RULES = [
  {
    when: 'has(args.dangerouslyDisableSandbox) && args.dangerouslyDisableSandbox != false',
    decision: 'escalate',
    reason: "The command would run outside the client's sandbox.",
  },
  {
    when: 'has(args.allowed_domains) && args.allowed_domains != null && size(args.allowed_domains) > 0',
    decision: 'escalate',
    reason: "The command would reach hosts that the client's sandbox refuses.",
  },
];
// A glob overrides .gitignore, and the path contract compares it with `deny` as a literal name.
const CREDENTIAL_GLOB = String.raw`r'(^|/|(^|[^.])\{|[, ])\.[^/]*[*?[{},]|[.{,](env|pem|key|p12|pfx)[*,} ]'`;
const createGlobRule = (when: string) => ({
  when,
  decision: 'escalate',
  reason: 'The glob selects hidden files or keys, which may hold credentials.',
});
const SEARCH_GLOB_RULE = createGlobRule(
  `has(args.pattern) && has(args.glob) && args.glob != null && args.glob.matches(${CREDENTIAL_GLOB})`,
);
// Each path of Gemini CLI's read_many_files is a glob.
const READ_GLOB_RULE = createGlobRule(
  `type(args.path) == list && args.path.exists(path, path.matches(${CREDENTIAL_GLOB}))`,
);

const FILESYSTEM_READS = splitWords(`read_file read_text_file read_media_file list_directory
  list_directory_with_sizes directory_tree search_files get_file_info`);
const FILESYSTEM_WRITES = splitWords('write_file edit_file create_directory');

/**
 * Creates the policy for coding agents.
 *
 * @param workspaceDirectory - The project's directory. It need not exist yet.
 * @param policyFile - Where the policy will be saved, which the agent then cannot write.
 * @throws A `UsageError` if `workspaceDirectory` contains the home directory, or has a `*`.
 */
export function createCodingPreset(
  workspaceDirectory: string,
  agentId = 'coding-agent',
  policyFile?: string,
): Document {
  const [workspace, home] = [resolve(workspaceDirectory), homedir()];
  if (join(home, sep).startsWith(join(workspace, sep)) || /^~|\*/.test(workspaceDirectory))
    throw new UsageError(
      `--workspace is "${workspaceDirectory}". Expected one project's directory, with no "~" or "*", that does not contain the home directory.`,
    );
  const document = new Document();
  const declared = new Map<string, Node>();
  /** Returns the list at its first use, and an alias afterwards. */
  const shareList = (anchor: string, items: readonly string[]): Node => {
    const first = declared.get(anchor);
    return first
      ? document.createAlias(first as YAMLMap, anchor)
      : declared.getOrInsert(anchor, document.createNode([...new Set(items)]));
  };
  // Claude Code has the model write its plan to a file, and read a long result from one.
  const claudeDirectory = process.env.CLAUDE_CONFIG_DIR || join(home, '.claude');
  const writeRoots = [workspace, tmpdir(), '/tmp', join(claudeDirectory, 'plans')];
  const stateDirectory = join(process.env.XDG_STATE_HOME || join(home, '.local/state'), 'gate');
  const denied = [...CREDENTIAL_FILES, ...GATE_FILES, stateDirectory];
  const readOnly = [...SETTINGS_FILES, join(home, '.config/gate')];
  if (policyFile !== undefined) readOnly.push(resolve(policyFile));
  const readRoots = [
    ...writeRoots,
    join(claudeDirectory, 'projects', workspace.replace(/[^a-zA-Z\d]/g, '-')),
    ...SYSTEM_DIRECTORIES,
    ...TOOLCHAIN_DIRECTORIES.map((path) => join(home, path)),
  ];

  const programs = CODING_PROGRAMS.flatMap(([comment, ...entries]) =>
    entries.map((entry, index) =>
      Object.assign(document.createNode(entry, { aliasDuplicateObjects: false }), {
        commentBefore: index === 0 ? ` ${comment}` : undefined,
      }),
    ),
  );
  const shell = {
    arg: 'command',
    cwdArg: 'cwd',
    base: workspace,
    onViolation: 'escalate',
    trustRoots: true,
    writeRoots: shareList('writeRoots', writeRoots),
    scriptRoots: shareList('writeRoots', writeRoots),
    readRoots: shareList('readRoots', readRoots),
    deny: shareList('denied', denied),
    readOnly: shareList('readOnly', readOnly),
    denyEffects: ['destroy'],
    variables: WRITABLE_VARIABLES,
    denyVariables: CREDENTIAL_VARIABLES,
    programs,
  };
  const createReadEntry = (arg: string, optionalArg?: string) => ({
    effect: 'read',
    contract: {
      path: {
        arg,
        optionalArg,
        base: workspace,
        onViolation: 'escalate',
        roots: shareList('readRoots', readRoots),
        deny: shareList('denied', denied),
      },
    },
  });
  const createWriteEntry = (...targets: string[]) => ({
    effect: 'write',
    targets,
    contract: {
      path: {
        arg: [...targets],
        base: workspace,
        onViolation: 'escalate',
        trustRoots: true,
        roots: shareList('writeRoots', writeRoots),
        deny: shareList('denied', denied),
        readOnly: shareList('readOnly', readOnly),
      },
    },
  });
  // A server's tools have a prefix in a client's hooks, and behind a proxy for several servers.
  const createServerEntries = (names: readonly string[], createEntry: () => object) =>
    Object.fromEntries(
      names.flatMap((name) => [name, `*/${name}`]).map((name) => [name, createEntry()]),
    );

  document.contents = document.createNode({
    agentProfile: { agentId, allowedTools: ['*', '*/*'] },
    onBlock: 'respond',
    known: [],
    tools: {
      shell: { targets: ['command'], rules: SANDBOX_RULES, contract: { shell } },
      read: { ...createReadEntry('path'), rules: [READ_GLOB_RULE] },
      search: { ...createReadEntry('path', 'glob'), rules: [SEARCH_GLOB_RULE] },
      write: createWriteEntry('path'),
      edit: createWriteEntry('path'),
      fetch: { effect: 'fetch', targets: ['url'] },
      web_search: { effect: 'read' },
      agent: { effect: 'read' },
      skill: { effect: 'read' },
      plan: { effect: 'read' },
      powershell: { askWhen: 'always' },
      ...createServerEntries(FILESYSTEM_READS, () => createReadEntry('path')),
      ...createServerEntries(['read_multiple_files'], () => createReadEntry('paths')),
      ...createServerEntries(['list_allowed_directories'], () => ({ effect: 'read' })),
      ...createServerEntries(FILESYSTEM_WRITES, () => createWriteEntry('path')),
      ...createServerEntries(['move_file'], () => createWriteEntry('source', 'destination')),
    },
  });
  addCommentsAndStyle(document);
  return document;
}

const KEY_COMMENTS = new Map(
  Object.entries({
    known: "Network targets and packages that need no approval, such as 'docs.python.org/*'.",
    shell: 'The tools of "gate hook". A tool with no entry is checked by flow alone.',
    deny: "Neither read nor written: credentials, and GATE's own command and store.",
    readOnly: "Not written: Git's hooks and settings, the clients' settings and GATE's policy.",
    denyEffects: 'Commands that discard uncommitted work or delete a branch.',
    read_file: 'The tools of the filesystem MCP server.',
  }),
);

/** Comments the first use of each key of `KEY_COMMENTS`, and writes lists of words in flow style. */
function addCommentsAndStyle(document: Document): void {
  document.commentBefore = [
    " GATE's coding preset. Save it outside the workspace, as in ~/.config/gate/coding.yaml.",
    " Builds and tests run the workspace's code, which can do anything: keep the client's sandbox on.",
  ].join('\n');
  const comments = new Map(KEY_COMMENTS);
  visit(document, {
    Pair(_key, pair) {
      const { key, value } = pair as Pair<Scalar<string>>;
      const comment = comments.get(key.value);
      if (comment) key.commentBefore = ` ${comment}`;
      comments.delete(key.value);
      if (isSeq(value) && !['programs', 'rules'].includes(key.value)) value.flow = true;
    },
  });
}
