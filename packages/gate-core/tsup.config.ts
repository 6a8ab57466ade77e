import { library, SHARED_CHUNKS } from '../../tsup.base.ts';

export default library({
  entry: ['src/index.ts', 'src/internal.ts', 'src/internal-text.ts'],
  ...SHARED_CHUNKS,
  external: ['#engines'],
});
