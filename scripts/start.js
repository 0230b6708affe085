// `npm start [-- REPO|STUDY] [flags]`. With no repository, it serves this project's study of itself.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, setUp } from './setup.js';

setUp();
// npm runs scripts in the package's folder, but a path that the user typed starts from theirs.
process.chdir(process.env.INIT_CWD ?? '.');
const args = process.argv.slice(2);
const namesTarget = args[0] !== undefined && !args[0].startsWith('-');
/** @type {typeof import('../src/cli/main.js')} */
const { main } = await import(pathToFileURL(join(ROOT, 'lib/cli/main.js')).href);
await main(namesTarget ? args : ['open', join(ROOT, 'study/self'), ...args]);
