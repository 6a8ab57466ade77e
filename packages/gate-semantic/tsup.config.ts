import { library } from '../../tsup.base.ts';

export default library({
  entry: { index: 'src/index.ts', worker: 'src/model/worker.ts' },
  splitting: false,
  shims: true,
});
