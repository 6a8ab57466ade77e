// Commits each tarball's contents to the branch `dist/<name>` of the current repository.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { withTempDirectory } from './release/project.ts';
import { runCommand } from './release/run.ts';
import { packages, type Package } from './release/workspace.ts';

const [name, email] = ['GATE release', 'release@gate.invalid'];

function runGit(args: string[], env: NodeJS.ProcessEnv = {}): string {
  return execFileSync('git', ['-c', `user.name=${name}`, '-c', `user.email=${email}`, ...args], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  }).trim();
}

/** With an index and a work tree of its own, so that the checkout stays as it is. */
function writeTree({ tarball }: Package): Promise<string> {
  return withTempDirectory(async (directory) => {
    await runCommand(directory, 'tar', '-xzf', tarball);
    const env = {
      GIT_INDEX_FILE: join(directory, 'index'),
      GIT_WORK_TREE: join(directory, 'package'),
    };
    runGit(['add', '--all', '--force'], env);
    return runGit(['write-tree'], env);
  });
}

for (const found of packages) {
  const branch = `dist/${found.id}`;
  const tree = await writeTree(found);
  // Building on the last release keeps the commits that users' lockfiles pin.
  const last = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`]
    .map((ref) => runGit(['for-each-ref', '--format=%(objectname)', ref]))
    .find(Boolean);
  const unchanged = last !== undefined && runGit(['rev-parse', `${last}^{tree}`]) === tree;
  const message = `Release ${found.name} ${found.version}`;
  const commit = unchanged
    ? last
    : runGit(['commit-tree', tree, '-m', message, ...(last ? ['-p', last] : [])]);
  runGit(['branch', '--force', branch, commit]);
  console.log(`${branch}: ${found.version}${unchanged ? ' (unchanged)' : ''}`);
}
