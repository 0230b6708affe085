import { readdirSync } from 'node:fs';
import type { Grammar, Language } from '../language.js';

const folder = new URL('.', import.meta.url);
const names = readdirSync(folder).filter((name) => /^(?!index\.)[\w-]+\.[jt]s$/.test(name));

/** Every other file in this folder is one language, and exports it as `language`. */
export const LANGUAGES: Language[] = await Promise.all(
  names.sort().map(async (name) => ((await import(new URL(name, folder).href)) as { language: Language }).language),
);

export const GRAMMARS: Grammar[] = LANGUAGES.flatMap((language) => language.grammar ?? []);
