import { isComputed, type Argument } from './argument.ts';
import { definePrograms, defineReader, SEARCH, splitWords, type Program } from './program.ts';

/** `git checkout NAME` restores the file NAME unless a branch has that name, which the command does not show. */
function restoresFiles(
  args: readonly Argument[],
  canBeFile: (argument: Argument) => boolean,
): boolean {
  const operands = args.filter(({ value }) => !/^-./.test(value));
  // With these options Git refuses to take a path.
  if (args.some(({ value }) => /^(?:-[qf]*[bt]|--(?:orphan|detach|track))$/.test(value)))
    return false;
  return (
    operands.length > 1 ||
    operands.some(
      (operand) =>
        operand.value !== '-' &&
        (isComputed(operand) || /^[:.]|\/$|[*?[\\]/.test(operand.value) || canBeFile(operand)),
    )
  );
}

/** A URL or an scp-style address has a colon, and a remote's or a branch's name has none. */
const namesConfiguredRemote = (_args: readonly Argument[], targets: readonly Argument[]): boolean =>
  targets.every((target) => !isComputed(target) && /^\w[\w./-]*$/.test(target.value));

const ABORTS: Program['raisedBy'] = [['destroy', splitWords('--abort --skip')]];
const REMOTE = splitWords('--upload-pack --receive-pack --exec');

export const GIT_COMMANDS: ReadonlyMap<string, Program> = new Map<string, Program>([
  ...['stash list', 'stash show'].map((name): [string, Program] => [
    name,
    defineReader('--output'),
  ]),
  ...['stash push', 'stash pop', 'stash apply', 'stash save'].map((name): [string, Program] => [
    name,
    { effect: 'write', content: splitWords('-m --message') },
  ]),
  ...definePrograms('status rev-parse ls-files ls-tree describe merge-base cat-file', {
    effect: 'read',
  }),
  ...definePrograms('log show diff shortlog rev-list blame', {
    ...defineReader('--output'),
    content: splitWords('-S -G -L --grep --author --format --pretty --since --until'),
    switches: /^(?:-p|-\d+|--(?:oneline|all|stat|graph))$/,
  }),
  ...definePrograms('grep', { ...SEARCH, escapes: splitWords('-O --open-files-in-pager') }),
  ...definePrograms('add', { effect: 'write', hasPathOperands: true }),
  ...definePrograms('mv', {
    effect: 'write',
    hasPathOperands: true,
    raisedBy: [['destroy', splitWords('-f --force')]],
  }),
  ...definePrograms('apply', {
    effect: 'write',
    raisedBy: [['destroy', splitWords('-R --reverse')]],
  }),
  ...definePrograms('merge cherry-pick revert', { effect: 'write', raisedBy: ABORTS }),
  ...definePrograms('switch', {
    effect: 'write',
    raisedBy: [['destroy', splitWords('-f -C --force-create --discard-changes')]],
  }),
  ...definePrograms('commit', {
    effect: 'write',
    content: splitWords('-m -am --message'),
    switches: /^(?:-[anqs]+|--(?:all|allow-empty|amend|no-verify|signoff))$/,
  }),
  ...definePrograms('branch tag', {
    effect: 'read',
    maxOperands: 0,
    raisedBy: [
      ['write', splitWords('-u --set-upstream-to --unset-upstream --edit-description')],
      ['destroy', splitWords('-d -D -M -C -f --delete --force')],
    ],
  }),
  ...definePrograms('checkout', {
    effect: 'write',
    raisedBy: [
      [
        'destroy',
        splitWords('-- -f -B -p -2 -3 --force --patch --ours --theirs --pathspec-from-file'),
      ],
    ],
    discardsChanges: restoresFiles,
  }),
  ...definePrograms('stash', {
    effect: 'write',
    raisedBy: [['destroy', splitWords('drop clear')]],
  }),
  ...definePrograms('reset', {
    effect: 'write',
    raisedBy: [['destroy', splitWords('--hard --merge')]],
  }),
  ...definePrograms('rebase', {
    effect: 'write',
    raisedBy: ABORTS,
    escapes: splitWords('-x --exec'),
  }),
  ...definePrograms('rm clean restore', { effect: 'destroy', hasPathOperands: true }),
  ...definePrograms('fetch pull ls-remote', {
    effect: 'send',
    raisedBy: [['destroy', [...splitWords('-f --force'), /^\+/]]],
    escapes: REMOTE,
    isLocal: namesConfiguredRemote,
  }),
  ...definePrograms('clone', {
    effect: 'send',
    escapes: [...REMOTE, ...splitWords('-u -c --config --template')],
  }),
  ...definePrograms('push', {
    effect: 'send',
    escapes: REMOTE,
    raisedBy: [
      ['destroy', [...splitWords('-f -d --force-with-lease --delete --mirror --prune'), /^[+:]/]],
    ],
  }),
]);
