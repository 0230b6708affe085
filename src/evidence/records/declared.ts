import { CONFIG_FILE } from '../../core/config.js';
import type { Probe } from '../../core/probe.js';
import type { Problem } from '../../core/problem.js';
import type { KeyPath } from '../../core/yaml.js';
import type { Tree } from '../../git/tree.js';
import { matchInput } from './freshness.js';

/** What is wrong with the probes of study.yaml that their schema cannot see. */
export function probeProblems(
  probes: readonly Probe[],
  tree: Tree,
  isSnapshot: boolean,
  configLine: (path: KeyPath) => number,
): Problem[] {
  const problems: Problem[] = [];
  const report = (rule: string, path: KeyPath, message: string): void =>
    void problems.push({ rule, severity: 'error', file: CONFIG_FILE, line: configLine(['probes', ...path]), message });
  const names = new Set<string>();
  for (const [at, { name, inputs }] of probes.entries()) {
    if (names.has(name.toLowerCase())) {
      report(
        'duplicate-probe',
        [at, 'name'],
        `Two probes are named \`${name}\`, and would share a record. Rename one.`,
      );
    }
    names.add(name.toLowerCase());
    for (const glob of isSnapshot ? inputs.filter((input) => matchInput(tree, input).length === 0) : []) {
      const message = `The input \`${glob}\` matches no file, so no change to it could make the evidence stale. Correct it.`;
      report('probe-input-unmatched', [at, 'inputs'], message);
    }
  }
  return problems;
}
