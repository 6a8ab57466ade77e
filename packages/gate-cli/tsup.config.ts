import { library } from '../../tsup.base.ts';

// The two builds run side by side, so neither may clean away the other's files.
export default [
  // Splitting keeps each command in a file of its own, which is read only when it is called.
  library({
    entry: { gate: 'src/gate.ts' },
    format: ['esm'],
    splitting: true,
    clean: ['!replay.{js,cjs,d}*'],
  }),
  library({
    entry: { replay: 'src/commands/replay/library.ts' },
    splitting: false,
    clean: false,
  }),
];
