import { library } from '../../tsup.base.ts';

export default library({
  entry: { index: 'src/index.ts', history: 'src/history/read-history.ts' },
  shims: true,
});
