import { buildPage } from './build-page.ts';

export type * from './api.ts';

/** The page's files by path. From source they are built here, and `dist` holds them ready. */
export const pageFiles = await buildPage();
