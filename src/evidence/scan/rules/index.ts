import type { Rule } from '../rule.js';
import { injection } from './injection.js';

export const RULES: readonly Rule[] = [...injection];
