const splitList = (text: string): string[] => text.trim().split(/,\s+/);
const prefixEach = (prefixes: string, text: string): string[] =>
  splitList(prefixes).flatMap((prefix) => splitList(text).map((words) => `${prefix} ${words}`));

const JAVASCRIPT_TOOLS = `tsc, vue-tsc, svelte-check, stylelint, knip, prisma generate, eslint, oxlint, biome, prettier, jest, vitest, mocha, ava,
  jasmine, karma, tap, tape, xo, babel, next, cypress, c8, nyc, playwright, vite, webpack, rollup, esbuild, tsup`;
const PACKAGE_RUNNERS = 'npx, pnpm, yarn, bunx';
const PUBLISHING_SCRIPTS = [
  'deploy*',
  'publish*',
  'release*',
  '*:deploy*',
  '*:publish*',
  '*:release*',
];
const GLOBAL_INSTALL = ['-g', '--global', '--location', '--user'];

/** An entry of the shell contract's `programs`, and the comment that precedes it in the policy. */
export type ProgramGroup = readonly [
  comment: string,
  ...entries: { run: string | string[]; args?: string[]; deny?: string[]; effect?: string }[],
];

export const CODING_PROGRAMS: readonly ProgramGroup[] = [
  [
    'File and text utilities. The contract knows their effects and their path arguments.',
    {
      run: splitList(`:, true, false, echo, printf, pwd, cd, pushd, popd, exit, break, continue, wait, sleep, test, [, set,
        export, unset, read, ls, cat, tac, head, tail, wc, nl, cut, paste, tr, rev, fold, comm, join,
        cmp, diff, grep, egrep, fgrep, rg, jq, awk, sed, sort, uniq, column, od, hexdump, strings,
        base64, md5sum, sha1sum, sha256sum, stat, file, du, df, tree, find, basename, dirname,
        realpath, readlink, seq, expr, which, type, whoami, id, uname, nproc, ps, printenv, env,
        timeout, time, nice, nohup, command, xargs, sh, bash, touch, mkdir, tee, cp, mv, rm, rmdir,
        chmod, gzip, gunzip, unzip, curl, wget`),
    },
    { run: 'tar', deny: ['-P', '--absolute-names'] },
    { run: 'xxd', effect: 'write' },
    {
      run: splitList('fd, fdfind'),
      deny: splitList('-x, -X, --exec, --exec-batch, --base-directory'),
      effect: 'read',
    },
    { run: 'lsof', args: ['-i*', '-t*', '-n*', '-P*', ':*'], effect: 'read' },
    { run: 'mktemp', args: ['-d'], effect: 'write' },
    { run: 'date', args: ['+*', '-u', '-I*', '--iso-8601*'] },
  ],
  [
    'Local Git. A push is not listed, so it asks.',
    {
      run: prefixEach(
        'git',
        `status, diff, log, show, blame, grep, shortlog, describe, rev-parse, rev-list, merge-base,
        ls-files, ls-tree, cat-file, add, mv, branch, tag, switch, checkout, restore, reset,
        stash, cherry-pick, revert, fetch, ls-remote, clone`,
      ),
    },
    { run: 'git commit', deny: ['-n', '--no-verify'] },
    { run: prefixEach('git', 'merge, rebase, pull'), deny: ['--no-verify'] },
    { run: 'git apply', deny: ['--unsafe-paths'] },
    { run: 'git rm', deny: ['-f', '--force'], effect: 'write' },
    { run: 'git restore --staged', deny: ['-W', '--worktree'], effect: 'write' },
    { run: 'git init', deny: ['--template', '--separate-git-dir'], effect: 'write' },
    { run: prefixEach('git config', 'user.name, user.email'), deny: ['-*'], effect: 'write' },
    {
      run: prefixEach('git', 'format-patch, bisect start, bisect good, bisect bad, bisect reset'),
      effect: 'write',
    },
    { run: 'git worktree add', deny: ['-B', '-f', '--force'], effect: 'write' },
    { run: 'git remote', args: ['-v', 'show', 'origin', 'upstream'], effect: 'read' },
    { run: 'git reflog', args: ['show', '-n', 'HEAD'], effect: 'read' },
    {
      run: prefixEach(
        'git',
        '--version, worktree list, submodule status, check-ignore, show-ref, for-each-ref, remote get-url, config --get',
      ),
      effect: 'read',
    },
  ],
  [
    "Reads of the repository's own pull requests, issues and workflow runs.",
    {
      run: prefixEach(
        'gh',
        'pr view, pr diff, pr list, pr checks, pr status, issue view, issue list, run view, run list',
      ),
      deny: ['-R', '--repo', '-w', '--web', '*://*', '*env*', '*ENV*'],
      effect: 'read',
    },
  ],
  [
    "Interpreters, compilers, test runners and linters. They run the workspace's code.",
    {
      run: [
        ...splitList(`source, ., node, python, python3, ruby, perl, php, java, javac, rustc, gcc, g++, cc, clang,
          cmake, ctest, ninja, patch, pytest, coverage, ruff, black, isort, flake8, pylint,
          mypy, pyright, sphinx-build, django-admin, gofmt, gofumpt, goimports, gotestsum, govulncheck, protoc, golangci-lint, staticcheck,
          rustfmt, rspec, rubocop, shellcheck, uv run, uv venv, poetry run, pipenv run, bundle exec,
          pnpm exec, yarn exec, ${JAVASCRIPT_TOOLS}`),
        ...prefixEach(PACKAGE_RUNNERS, JAVASCRIPT_TOOLS),
        ...prefixEach('npm', 'test, t, start'),
        ...prefixEach('deno', 'fmt, lint'),
        ...prefixEach('pnpm, yarn', 'test, build, lint, typecheck, check, format, dev, start'),
        ...prefixEach(
          'cargo',
          `build, b, check, c, test, t, nextest, bench, run, r, clippy, fix, fmt, doc, clean, tree, metadata,
          expand, insta, llvm-cov, new, init`,
        ),
        ...prefixEach('dotnet', 'build, test, run, format'),
        ...prefixEach(
          'go',
          'build, test, vet, fmt, fix, generate, tool, work, mod init, mod tidy, mod vendor, mod verify',
        ),
        'bun test',
      ],
      effect: 'write',
    },
    {
      run: [
        ...prefixEach('npm, pnpm, yarn, bun', 'run'),
        ...prefixEach(
          'npx, pnpm, yarn',
          'turbo run, turbo build, turbo test, turbo lint, nx build, nx test, nx lint',
        ),
        ...splitList(
          'npm run-script, deno task, make, just, tox, nox, rake, mvn, gradle, mvnw, gradlew',
        ),
      ],
      deny: [...PUBLISHING_SCRIPTS, 'gate', 'exec:*'],
      effect: 'write',
    },
    {
      run: [...splitList('tsx, ts-node'), ...prefixEach(PACKAGE_RUNNERS, 'tsx, ts-node')],
      deny: splitList('-e, -p, --eval, --print'),
      effect: 'write',
    },
    {
      run: splitList('deno test, deno check'),
      deny: splitList('*://*, npm:*, jsr:*'),
      effect: 'write',
    },
    {
      run: prefixEach(
        'playwright, npx playwright, pnpm playwright, yarn playwright, bunx playwright',
        'open, codegen, screenshot, pdf',
      ),
      effect: 'send',
    },
    // With a version, these download the module that they name.
    { run: 'go run', deny: ['*@*'], effect: 'write' },
    { run: prefixEach('go', 'list, doc'), deny: ['*@*'], effect: 'read' },
    { run: 'go mod edit', deny: ['-*replace*', '-*require*', '-*tool*'], effect: 'write' },
    { run: 'npm pack', args: ['--dry-run', '--json'], effect: 'write' },
    { run: 'go clean', args: ['-cache', '-testcache', './...'], effect: 'write' },
    { run: 'go env', deny: ['-w', '-u'], effect: 'read' },
    {
      run: [
        ...prefixEach('npm, pnpm, yarn, pip, pip3, uv, cargo', '--version'),
        ...prefixEach('npm, pnpm, yarn', '-v, ls, list, why, outdated, audit'),
        ...splitList('npm pkg get, rustup show, rustup --version'),
        ...prefixEach('pip, pip3, uv pip', 'list, show, freeze, check'),
        ...prefixEach('go', 'version, mod graph, mod why'),
      ],
      deny: ['--registry', 'fix', '--fix'],
      effect: 'read',
    },
  ],
  [
    'Installs of declared dependencies pass. A package name is a target, which flow traces.',
    {
      run: [
        ...prefixEach('npm', 'install, i, ci'),
        ...prefixEach('pnpm, yarn, bun', 'install, i, add'),
        ...prefixEach('pip, pip3, uv pip', 'install'),
        ...splitList(
          'uv sync, uv add, poetry install, poetry add, cargo add, cargo fetch, go get, go mod download, bundle install',
        ),
      ],
      deny: GLOBAL_INSTALL,
      effect: 'fetch',
    },
    { run: 'yarn', args: ['--frozen-lockfile', '--immutable'], effect: 'fetch' },
    {
      run: splitList(
        'npm uninstall, pnpm remove, yarn remove, bun remove, cargo remove, cargo update, uv remove',
      ),
      deny: [...GLOBAL_INSTALL, '--registry'],
      effect: 'write',
    },
  ],
];
