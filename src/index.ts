// The API. Each function does what the command of its name does, and returns what that prints with `--json`.

export { type BuildOptions, type BuildResult, build } from './app/build.js';
export { type ConfirmOptions, type ConfirmResult, confirm } from './app/confirm.js';
export { type Exported, type ExportOptions, exportStudy } from './app/export.js';
export { indexStudy } from './app/index-study.js';
export { type InitOptions, type InitResult, init } from './app/init.js';
export { openStudy, type Study, type StudyOptions } from './app/open-study.js';
export { type ImportOptions, type ImportResult, importFile } from './app/records/import.js';
export { type RepinOptions, type RepinResult, repin } from './app/repin.js';
export { type ServeOptions, type Serving, serve } from './app/serve.js';
export { type VerifyOptions, type VerifyResult, verify } from './app/verify.js';
export type { Card, CardIndex } from './core/card.js';
export type { ClaimKind, ClaimState, ClaimSummary } from './core/claim.js';
export { UserError } from './core/errors.js';
export { type Problem, StudyProblems } from './core/problem.js';
export type { Progress } from './core/progress.js';
