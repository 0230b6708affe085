import { type FindingFlag, nextId } from '../../core/finding.js';
import type { Reported } from '../answers.js';
import { idsOf, type RunFinding } from '../run-finding.js';
import { isSameFault } from './same-fault.js';

/** A finding whose locations, quote and scope hold, and whose text is redacted. */
export interface Candidate extends Reported {
  agent: string;
  flags: FindingFlag[];
}

export function union(...lists: string[][]): string[] {
  return [...new Set(lists.flat())];
}

export function knownAs(findings: RunFinding[], candidate: Reported): RunFinding | undefined {
  return findings.find((known) => [known, ...known.merged_from].some((version) => isSameFault(version, candidate)));
}

export function numbered(findings: RunFinding[], { agent, ...reported }: Candidate, round: number): RunFinding {
  const id = nextId(idsOf(findings));
  return { id, ...reported, round, source_agents: [agent], merged_from: [], composed_of: [], regraded: [] };
}

/** Adds the candidates that are new. A duplicate only adds its agent and its paths to what is known. */
export function mergeLocally(known: RunFinding[], candidates: Candidate[], round: number): RunFinding[] {
  const findings = structuredClone(known);
  for (const candidate of candidates) {
    const same = knownAs(findings, candidate);
    if (same === undefined) findings.push(numbered(findings, candidate, round));
    else {
      same.source_agents = union(same.source_agents, [candidate.agent]);
      same.paths = union(same.paths, candidate.paths);
    }
  }
  return findings;
}
