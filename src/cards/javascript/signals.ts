import type { Node } from 'oxc-parser';
import type { Signal, SignalKind } from '../../core/card.js';
import { dottedName, isFunction, keyName, type LineAt, memberName, unwrap } from './nodes.js';
import type { Scope } from './scope.js';
import type { Site, Survey } from './walk.js';

const FS_WRITES =
  'writeFile|appendFile|createWriteStream|write|writev|mkdir|mkdtemp|rm|rmdir|unlink|rename|copyFile|cp|f?truncate|' +
  'symlink|link|[fl]?chmod|[fl]?chown|[fl]?utimes|(output|write)(File|Json|JSON)|ensure(Dir|File)|emptyDir|mkdirp|copy|move|remove';
const FS = '(fs|fs/promises|fs-extra|graceful-fs):(promises\\.)?';
const HTTP_VERB = '(request|fetch|stream|get|post|put|patch|delete|del|head|options)';

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`);
}

/** Matched against where a callee comes from, as `Scope.origin` spells it. */
const CALLS: [SignalKind, RegExp][] = [
  [
    'process',
    anyOf(
      'child_process:((exec|execFile|spawn)(Sync)?|fork)',
      'cluster:fork',
      '(execa|cross-spawn|nano-spawn|tinyexec|zx):(execa\\w*|spawn|sync|x|exec|command\\w*|\\$)?',
      '(@[\\w-]+/)?node-pty[\\w-]*:spawn',
      '(shelljs|@actions/exec):(exec|getExecOutput)',
      '(:Bun\\.|bun:)(spawn|spawnSync|\\$)',
      ':Deno\\.(Command|run)',
    ),
  ],
  [
    'network',
    anyOf(
      ':(fetch|\\$fetch|XMLHttpRequest|WebSocket|WebTransport|EventSource|RTCPeerConnection|navigator\\.sendBeacon)',
      '(https?|http2|net|tls|dgram):(request|get|connect|create(Connection|Server|SecureServer|Socket)|Socket|Server)',
      'dns(/promises)?:(promises\\.)?(lookup|resolve\\w*|reverse)',
      `(axios|got|ky|superagent|request|needle|undici|node-fetch|cross-fetch|ofetch):((create|extend)\\(\\)\\.?)?(${HTTP_VERB}|ofetch|\\$fetch|WebSocket)?`,
      'ws:(WebSocket|WebSocketServer|Server)?',
      'socket\\.io(-client)?:(io|connect|Server)?',
      '(express|fastify|koa):\\w*\\(\\)\\.listen',
      ':(Bun|Deno)\\.(serve|connect|listen)',
    ),
  ],
  [
    'file-write',
    anyOf(
      `${FS}(${FS_WRITES})(Sync)?`,
      `${FS}open\\(\\)\\.(writeFile|appendFile|write|writev|truncate)`,
      '(write-file-atomic|rimraf|mkdirp):(sync|rimraf\\w*|mkdirp\\w*)?',
      ':Bun\\.write',
      ':Deno\\.(write(Text)?File|mkdir|remove|rename|copyFile)(Sync)?',
    ),
  ],
  ['eval', anyOf(':(eval|Function)', 'vm:(runIn\\w+|compileFunction|Script|SourceTextModule)')],
];
const OPEN = anyOf(`${FS}open(Sync)?`);
const ENVIRONMENT = /^(process:env|:import\.meta\.env|:Bun\.env)$/;
const EMITS = /^\$?(emit|emitAsync|emitSerial|trigger|fire|publish|dispatchEvent)$/;
/** Ways to run the listeners of a hook, which may take a receiver before the name. */
const DISPATCHES = /^(emit|parallel|serial|bail|waterfall|callHook)$/;
const HANDLES = /^\$?(on|once|add(Event)?Listener|prepend(Once)?Listener|subscribe|hook)$/;
const EVENT_METHOD = new RegExp([EMITS, DISPATCHES, HANDLES].map(({ source }) => source).join('|'));

type Found = Omit<Signal, 'line'> & { at: Node };

const kinds = new Map<string, SignalKind | null>();

function kindOf(origin: string): SignalKind | null {
  const known = kinds.get(origin);
  if (known !== undefined) return known;
  const callee = origin.replace(/\.(call|apply)$/, '');
  const kind = CALLS.find(([, pattern]) => pattern.test(callee))?.[0] ?? null;
  kinds.set(origin, kind);
  return kind;
}

function eventOf(method: string, [first, second]: Node[], scope: Scope): Omit<Found, 'at'> | null {
  const event = first && unwrap(first);
  const name = scope.text(event?.type === 'NewExpression' && method === 'dispatchEvent' ? event.arguments[0] : first);
  if (HANDLES.test(method)) return name === null || !second ? null : { kind: 'handles', detail: name };
  const dispatched = DISPATCHES.test(method) && !isFunction(first) ? (name ?? receiverThenName(second, scope)) : null;
  const detail = EMITS.test(method) ? (name ?? dispatched) : dispatched;
  return detail === null ? null : { kind: 'emits', detail };
}

/** In `emit(type, 'text')` the text is data, so only a namespaced name such as `job/done` counts in second place. */
function receiverThenName(second: Node | undefined, scope: Scope): string | null {
  const name = scope.text(second);
  return name !== null && /^[\w-]+([/:][\w-]+)+$/.test(name) ? name : null;
}

function callSignal({ node, scope }: Site): Found | null {
  const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
  if (!isCall && node.type !== 'TaggedTemplateExpression') return null;
  const callee = unwrap(isCall ? node.callee : node.tag);
  const args = isCall ? node.arguments : [];
  const at = callee.type === 'MemberExpression' ? callee.property : callee;
  const method = (callee.type === 'MemberExpression' ? memberName(callee) : keyName(callee)) ?? '';
  const origin = scope.origin(callee);
  if (origin) {
    if (origin === ':Deno.env.get') return { kind: 'env', detail: scope.text(args[0]), at };
    const kind =
      kindOf(origin) ??
      (method.startsWith('open') && OPEN.test(origin) && /[wa+]/.test(scope.text(args[1]) ?? '') ? 'file-write' : null);
    if (kind) return { kind, detail: dottedName(callee) ?? (method || null), at };
  }
  const event = node.type === 'CallExpression' && EVENT_METHOD.test(method) ? eventOf(method, args, scope) : null;
  return event && { ...event, at };
}

function isEnvironment(node: Node, scope: Scope): boolean {
  return ENVIRONMENT.test(scope.origin(node) ?? '');
}

/** `process.env.NAME`, or the whole environment being handed on. Setting or deleting a variable reads nothing. */
function environmentRead({ node, parent, scope }: Site): Found | null {
  if (node.type !== 'MemberExpression') return null;
  if (parent.type === 'AssignmentExpression' && parent.operator === '=' && parent.left === node) return null;
  if (parent.type === 'UnaryExpression' && parent.operator === 'delete') return null;
  const object = unwrap(node.object);
  const mayBeEnvironment =
    object.type === 'Identifier' || (object.type === 'MemberExpression' && memberName(object) === 'env');
  if (mayBeEnvironment && isEnvironment(object, scope)) {
    return { kind: 'env', detail: memberName(node) ?? scope.text(node.property), at: node.property };
  }
  const isTakenApart =
    parent.type === 'MemberExpression' || (parent.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern');
  return !isTakenApart && memberName(node) === 'env' && isEnvironment(node, scope)
    ? { kind: 'env', detail: null, at: node }
    : null;
}

function environmentPattern({ node, scope }: Site): Found[] {
  if (node.type !== 'VariableDeclarator' || node.id.type !== 'ObjectPattern' || !node.init) return [];
  if (!isEnvironment(node.init, scope)) return [];
  return node.id.properties.map((at) => ({
    kind: 'env',
    detail: at.type === 'Property' ? keyName(at.key, at.computed) : null,
    at,
  }));
}

export function readSignals(code: string, { calls, members, patterns }: Survey, lineAt: LineAt): Signal[] {
  const reads = /[.{,'"]\s*env\b/.test(code)
    ? [...members.map(environmentRead), ...patterns.flatMap(environmentPattern)]
    : [];
  const signals = new Map<string, Signal>();
  for (const found of [...calls.map(callSignal), ...reads]) {
    if (!found) continue;
    const line = lineAt(found.at.start);
    signals.set(`${line} ${found.kind} ${found.detail}`, { kind: found.kind, line, detail: found.detail });
  }
  return [...signals.values()];
}
