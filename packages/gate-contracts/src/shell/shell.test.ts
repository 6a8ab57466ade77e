import * as fc from 'fast-check';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { forEachChild, parse } from 'unbash';
import { expect, it } from 'vitest';
import { SEEDED, generateSplicedText } from '../test-support/fragments.ts';
import { createEvaluator } from '../test-support/evaluator.ts';

// These are strings to evaluate, and none is run. `evil` stands for any program that is not allowed.
const directory = join(tmpdir(), 'gate-shell-output');
const programs = [
  ...`ls cat grep rg head wc sort uniq echo printf [ test cd read export sed awk find xargs env timeout
      sudo nice command bash sh eval mkdir cp rm curl tar git set`.split(/\s+/),
  'bash scripts/test.sh',
  { run: 'npm test', effect: 'write' },
  { run: 'npm run', args: ['build', 'lint:*', 'src/*', '--silent'] },
  { run: 'git push', deny: ['--force', '-f', '+*'] },
];
const evaluateCall = createEvaluator({
  shell: {
    arg: 'command',
    programs,
    variables: ['DEBUG'],
    writeRoots: [directory],
    base: directory,
  },
});
const splitLines = (text) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$'));

it.each(
  splitLines(String.raw`
    ls -la ~/src *.ts {a,b}.md # evil
    cat a.txt | grep -i "two words" | sort -u | head -n 5 && echo done || echo 'evil; $(evil)'
    grep -rn TODO . 2>/dev/null | wc -l 2>&1
    echo "$(ls | wc -l) in §{HOME:-/} $((1 + 2))" ´ls´ $'a\tb'
    cat <(ls a) <<< "$USER" < in.txt
    for f in src/*.ts; do [ -f "$f" ] && wc -l "$f"; done
    if [ "$USER" = root ]; then echo a; elif test -d b; then echo b; else (ls; { ls; }); fi
    while read -r line; do echo "§{line%.txt}"; done < list.txt
    while IFS= read -r line; do echo "$line"; done < list.txt
    case "$1" in a|b) ls;; *) echo no;; esac
    count=$(ls | wc -l); printf '%s\n' "$count"
    export DEBUG=1; CI=1 env LC_ALL=C timeout -s KILL 5 nice -n 5 npm test
    find . -name '*.ts' -exec grep -l TODO {} + | xargs -n 1 wc -l
    ls | xargs -I {} cat {}
    bash -lc 'cd src && ls'
    bash scripts/test.sh --fast
    command -v node
    sed -n '10,20p;/^a[0-9]\/b/p' a.txt | sed -E -e 's|a/b|c|g' -e '$d'
    awk -F, '$3 > 5 || $1 == "a" { print $1 }' *.csv
    rg --pretty 'a|b' src/*.ts
    git --no-pager log --oneline -5 && git diff HEAD~1 -- src && git show stash@{0}
    git commit -m "$(cat <<'EOF'⏎Don't run $(evil)⏎EOF⏎)"
    git push origin main
    npm run lint:fix --silent src/a/b.ts
    cat > notes.txt <<EOF⏎Hello $USER⏎EOF
    ls \⏎  -l &>/dev/null
    time ls
    echo "\$(a) \$[b] costs 5$" \$[c]
    set -euo pipefail; bash -o pipefail -c 'ls | wc -l'
    git -C repo --no-pager log HEAD@{1}..HEAD@{2} && git --no-pager push origin main
    awk '/error|warn/ { print $1 }' a.log | sed -n '1,5 p'
    printf "Hello $USER\n"; printf '%d%% done\n' 5
    cp "$f"{,.bak} file{1..3} {a..c}/{d,e} out && echo '{"a":{"b":1},"c":"$"}'
    tar czf a.tgz --owner=app:1000 src
  `),
)('passes %j', async (command) => {
  expect(await evaluateCall({ command })).toMatchObject({ outcome: 'allow' });
});

const REFUSED = {
  program: String.raw`
    ls; evil
    ls⏎evil
    ls & evil
    ls |& evil
    echo "a $(echo ´evil´)"
    cat <(evil)
    cat <<EOF⏎$(evil)⏎EOF
    cat <<< $(evil)
    echo {a,$(evil)} [$(ls)]
    echo [a$(evil)]
    a=$(evil)
    for a in $(evil); do ls; done
    case $(evil) in a) ls;; esac
    cat < "a$(evil)"
    e"v"\il
    ./ls
    $SHELL
    l?
    {evil,ls}
    $'ls'
    env -i CI=1 evil
    sudo -u root timeout 5 command evil
    ls | xargs -0 evil
    ls | xargs -I ls ls
    find . -exec evil {} \;
    find . -exec {} \;
    sh -c "bash -c 'evil'"
    eval 'ls;' evil
    echo evil | sh
    bash other.sh
    npm install
    git -c core.pager=evil log
    git config alias.a '!evil'
    cd out && bash scripts/test.sh`,
  argument: String.raw`
    env -S 'evil'
    env $a ls
    ls | xargs -I a -I b cat a
    ls | xargs env
    timeout 5$a ls
    bash -c "ls $a"
    bash --rcfile a -c ls
    eval "$a"
    ls | xargs -I {} sh -c 'cat {}'
    find . -exec sh -c 'cat {}' \;
    find . $a
    find . -name -exec -o -exec evil \;
    rg --pre evil a
    rg a *
    sort --compress-prog=evil a
    tar xIf evil a.tar
    git fetch --upload-pack=evil
    git rebase -ix evil
    git push -uf
    git push --forc
    git --no-pager push --force
    git -C repo push --force
    git -C $a status
    git -C repo fetch --upload-pack=evil
    git fetch a{,$b}
    git fetch a[$b]
    printf %n PATH
    printf -- "a$b" PATH
    set -k
    set -o allexport
    bash -o keyword -c ls
    sed 'w out' -e p
    tar cf outside.test:a .
    tar -c --file=outside.test:a .
    git push origin +a/main
    git push origin "$a"
    git $a --force
    npm run deploy
    npm run src/../../a
    npm run build --prefix=a
    sed 1e\ evil a
    sed 's/a/evil/e' a
    sed -n 'w out' a
    sed 's/[/]/p;s/e;/' a
    sed p a -e '1e evil'
    sed -f script a
    awk 'BEGIN { system("evil") }'
    awk '{ print | "evil" }'
    awk '{ print > "out" }'
    awk -f script
    printf -v 'a[$(evil)]' b
    [ -v 'a[$(evil)]' ]
    [ $a ]
    read 'a[$(evil)]'
    export "$a"`,
  variable: String.raw`
    PATH=. ls
    PATH=.; ls
    IFS=; read a
    IFS= ls
    IFS=$(evil) read a
    IFS= PATH=. read a
    env LD_PRELOAD=a.so ls
    export GIT_PAGER=evil
    export 'BASH_ENV=a'
    https_proxy=outside.test; curl https://example.com
    for PATH in .; do ls; done
    read PATH`,
  redirect: String.raw`
    ls > "$a"
    cat < /dev/tcp/outside.test/80
    cat < "$a"`,
  root: String.raw`
    ls >> ../out.txt
    cd .. && ls > out.txt
    { ls; } 2> /out.txt
    cat <> /out.txt`,
  construct: String.raw`
    ls() { evil; }
    coproc ls
    echo $((a))
    echo $[a]
    echo §{a:b}
    echo §{a[b]}
    echo §{!a}
    echo §{a@P}
    echo §{PATH:=.}
    echo §{a:-$(evil)}
    echo §{ evil; }
    ((evil))
    echo {$,}{a@P}
    echo a[{]$,}{a@P}
    echo {Z..a}
    rg a {b},--pre=evil}
    [[ a || evil ]]
    a[b]=1
    ls &>/dev/null evil
    echo $'\'; evil #'
    ls !(evil)
    ls >&out.txt
    ls {PATH}>/dev/null
    echo ´echo \´evil\´´`,
  syntax: String.raw`
    echo 'open
    echo $(ls
    echo "$["a
    echo "$(if)"
    ls |
    ls )
    cat <<EOF⏎a
    echo "$\⏎(evil)"`,
  size: `${'env '.repeat(20)}ls
    echo ${'$(echo '.repeat(20)}${')'.repeat(20)}
    echo ${'"$('.repeat(501)}`,
};

it.each(
  Object.entries(REFUSED).flatMap(([rule, text]) =>
    splitLines(text).map((command) => [command, rule]),
  ),
)('refuses %j', async (command, rule) => {
  expect((await evaluateCall({ command })).outcome).toBe(`shell.${rule}`);
});

it('lets output go to no file by default, and checks each line of a list', async () => {
  const plain = createEvaluator({ shell: { arg: 'commands', programs: ['ls'] } });
  expect((await plain({ commands: 'ls > out.txt' })).outcome).toBe('shell.redirect');
  expect((await plain({ commands: ['ls', 'ls -l'] })).outcome).toBe('allow');
  expect((await plain({ commands: ['ls', 'evil'] })).reason).toBe(
    'The argument "commands" runs "evil", which is not an allowed program.',
  );
});

it.each([
  ['cat a.txt | sort | uniq -c', 'read', []],
  ['git status && git branch -a', 'read', []],
  ['cat a.txt > b.txt', 'write', ['b.txt']],
  ['sort --output=b.txt a.txt', 'write', ['b.txt', 'a.txt']],
  ['uniq a.txt b.txt', 'write', ['a.txt', 'b.txt']],
  ['cd docs && cp -r a "b c"', 'write', ['docs/a', 'docs/b c']],
  ['git commit -m "Fix it"', 'write', []],
  ['npm test', 'write', []],
  ['npm run build', 'send', ['build']],
  ['curl -sL https://example.com/a', 'fetch', ['https://example.com/a']],
  ['curl -X POST -d @a.txt https://example.com/a', 'send', ['https://example.com/a']],
  ['curl https://example.com/a > a.txt', 'send', ['a.txt', 'https://example.com/a']],
  ['git push origin main', 'send', ['origin', 'main']],
  ['env CI=1 rm -rf -- build -x', 'destroy', ['build', '-x']],
  ['find build -delete', 'destroy', ['build']],
  ['git reset --hard', 'destroy', []],
  ['ls | xargs rm', 'destroy', ['<input of xargs>']],
  ['rm $(cat list.txt)', 'destroy', ['<computed: $(cat list.txt)>']],
  [
    'rm build/*.o build/$a build/.?/b',
    'destroy',
    ['build/*.o', '<computed: build/$a>', '<computed: build/.?/b>'],
  ],
  ['git --no-pager branch', 'read', []],
  ['git -C repo add a', 'write', ['repo/a']],
  ['git switch -f main', 'destroy', ['main']],
  ['sed -Ei 1d a.txt', 'write', ['a.txt']],
  ['sed -ni 2p a.txt', 'write', ['a.txt']],
  ['cp -tout a', 'write', ['out', 'a']],
  ['curl -s -H "A: b" https://example.com', 'fetch', ['https://example.com']],
  ['curl -A -H https://outside.test', 'fetch', ['https://outside.test']],
  ['curl -sxrelay https://example.com', 'fetch', ['relay', 'https://example.com']],
])('reports %s as %s', async (command, effect, targets) => {
  // Under `writeRoots`, a write to an unknown path is refused and has no notes.
  const evaluate = /xargs rm|\$/.test(command)
    ? createEvaluator({ shell: { arg: 'command', programs } })
    : evaluateCall;
  expect((await evaluate({ command })).notes).toMatchObject({ effect, targets });
});

it('lets no option carry a command past its own rule', async () => {
  const own = createEvaluator({
    shell: {
      arg: 'command',
      programs: ['npm', { run: 'npm run', args: ['build'] }, 'git status', 'git -C repo fetch'],
    },
  });
  const outcome = async (command) => (await own({ command })).outcome;
  for (const command of [
    'npm --version',
    'npm help run',
    'git --no-pager status',
    'git -C repo fetch',
  ])
    expect(await outcome(command)).toBe('allow');
  for (const command of [
    'npm -s run deploy',
    'npm -s "$a" deploy',
    'git -C repo fetch --upload-pack=evil',
  ])
    expect(await outcome(command)).toBe('shell.argument');
  expect(await outcome('git -C other status')).toBe('shell.program');
});

it('takes no policy that lists a program twice', () => {
  const programs = ['git push', { run: 'git push', deny: ['--force'] }];
  expect(() => createEvaluator({ shell: { arg: 'command', programs } })).toThrow(/listed twice/);
});

it('never fails, and allows only scripts that parse and run allowed programs', async () => {
  const narrow = createEvaluator({ shell: { arg: 'command', programs: ['ls', 'echo'] } });
  const fragments = [
    ...'\'"`\\;|&(){}<>#\n $=*[]'.split(''),
    'ls ',
    'echo ',
    'evil',
    '$(',
    '${a',
    '<<a\n',
    '\na\n',
    '$(evil)',
  ];
  const inspectNode = (node) => {
    expect(node.errors ?? []).toEqual([]);
    if (node.type === 'Command' && node.name) expect(['ls', 'echo']).toContain(node.name.value);
    forEachChild(node, inspectNode);
  };
  let allowed = 0;
  const property = fc.property(generateSplicedText(fragments), async (tail) => {
    const { outcome } = await narrow({ command: `echo ${tail}` });
    if (outcome !== 'allow') {
      expect(outcome).toMatch(/^shell\./);
      return;
    }
    allowed++;
    inspectNode(parse(`echo ${tail}`));
  });
  await fc.assert(property, SEEDED);
  expect(allowed).toBeGreaterThan(300);
});

it.each([
  ['curl --url https://example.com -w "%{http_code}" -u me@example.com', 'fetch'],
  ['curl -H @headers https://example.com', 'send'],
  ['curl -sH@headers https://example.com', 'send'],
  ['curl --url-query name@file https://example.com', 'send'],
  ["curl -w '%output{file}x' https://example.com", 'send'],
  ['curl --expand-config file https://example.com', undefined],
  ['curl --expand-upload-file file https://example.com', undefined],
  ['git push origin main:main', 'send'],
  ['git push origin +main', 'destroy'],
  ['git push origin :main', 'destroy'],
  ['date +%F', 'read'],
  ['date 01011200', 'write'],
])('tells the effect of %s by its words, or refuses it', async (command, effect) => {
  const own = createEvaluator({ shell: { arg: 'command', programs: ['curl', 'git', 'date'] } });
  const { outcome, notes } = await own({ command });
  expect([outcome, notes?.effect]).toEqual([effect ? 'allow' : 'shell.argument', effect]);
});
