// `./x serve`: serves dist/ until it is interrupted.
import { parseArgs } from 'node:util';
import { serve } from './server.mjs';

const USUAL_PORT = 8080;

const { values: options } = parseArgs({ options: { port: { type: 'string' }, dev: { type: 'boolean' } } });
// Drafts and the cached compiler belong to one address, so keep to one port while it is free.
const server = await serve({ base: '/', port: Number(options.port ?? USUAL_PORT) }).catch((error) => {
  if (options.port === undefined) return serve({ base: '/' });
  console.error(`x: cannot serve on port ${options.port}: ${error.message}`);
  process.exit(1);
});
console.log(`MPI Lab is at ${server.url}`);
