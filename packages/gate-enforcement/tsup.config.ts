import { library, SHARED_CHUNKS } from '../../tsup.base.ts';

export default library({
  entry: { index: 'src/index.ts', internal: 'src/internal.ts', testing: 'src/testing/index.ts' },
  ...SHARED_CHUNKS,
});
