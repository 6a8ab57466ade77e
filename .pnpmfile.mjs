// The apps find the command's source or build through "./bin". It is no module to import.
const WORKSPACE_KEYS = new Set(['gate-source', './bin']);

export const hooks = {
  /** A published manifest keeps nothing that only the workspace needs. */
  beforePacking(manifest) {
    // With a build script present, npm would try to rebuild a package that it installs from git.
    const { scripts: _scripts, devDependencies: _devDependencies, ...published } = manifest;
    return JSON.parse(
      JSON.stringify(published, (key, value) => (WORKSPACE_KEYS.has(key) ? undefined : value)),
    );
  },
};
