import { z } from 'zod';
import { yamlBoolean, yamlList, yamlNumber, yamlObject } from './yaml.js';

export const probeSchema = yamlObject({
  name: z.string().regex(/^[a-z0-9][\w-]{0,79}$/i, { error: 'expected letters, digits, `-` and `_`' }),
  claims: yamlList(z.string()).default([]),
  run: z.array(z.string(), { error: 'expected a list such as ["node", "demo.js"]' }).min(1),
  expect: yamlObject({
    exit: yamlNumber.default(0),
    stdout: z.string().optional(),
    stderr: z.string().optional(),
  }).prefault({}),
  inputs: yamlList(z.string().min(1)).default([]),
  env: yamlList(z.string()).default([]),
  timeout: yamlNumber.default(60),
  network: yamlBoolean.default(false),
});

export type Probe = z.output<typeof probeSchema>;
