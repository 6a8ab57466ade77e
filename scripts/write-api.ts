import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { API, createApiListings } from './release/api-listing.ts';

const listings = Object.entries(createApiListings());
rmSync(API, { recursive: true, force: true });
mkdirSync(API);
for (const [file, text] of listings) writeFileSync(join(API, file), text);
console.log(`Wrote ${listings.length} listings to api/`);
