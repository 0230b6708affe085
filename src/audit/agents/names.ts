/** Apart from the adapters, so that the command line can list them without loading any. */
export const AGENTS = ['codex', 'opencode', 'command'] as const;
