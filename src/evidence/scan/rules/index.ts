import type { Rule } from '../rule.js';
import { execution } from './execution.js';
import { exfiltration } from './exfiltration.js';
import { hidden } from './hidden.js';
import { injection } from './injection.js';
import { network } from './network.js';
import { system } from './system.js';

export const RULES: readonly Rule[] = [...injection, ...exfiltration, ...execution, ...system, ...network, ...hidden];
