// C and C++ share one set of rules: the C++ grammar extends that of C.
import type { Declared, Scope } from '../../tree-sitter/declarations.js';
import {
  child,
  children,
  dottedName,
  field,
  fields,
  fieldText,
  innermost,
  type MaybeNode,
  type Node,
  stringValue,
} from '../../tree-sitter/nodes.js';
import type { Syntax } from '../../tree-sitter/reader.js';
import type { Reading } from '../../tree-sitter/reading.js';
import { mentions, writingMode } from '../../tree-sitter/signals.js';
import { INCLUDE_GUARD, withoutAnnotationMacros } from './macros.js';

export const CPP_GRAMMAR = { package: 'tree-sitter-cpp@0.23.4', wasm: 'tree-sitter-cpp.wasm' };

const TEST_MACRO = /^((TYPED_)?TEST(_[FP])?|TEST_(CASE|IMPL)|SCENARIO|START_TEST|BOOST_\w+_TEST_CASE)$/;
const RECORDS: Record<string, string> = {
  struct_specifier: 'struct',
  union_specifier: 'union',
  enum_specifier: 'enum',
  class_specifier: 'class',
};

const nameOf = (node: MaybeNode): string =>
  dottedName(node, {
    qualified_identifier: ['scope', 'name'],
    template_type: ['name'],
    template_function: ['name'],
    field_expression: ['argument', 'field'],
  });

/** `a::B<T>::f` as `a.B.f`. */
function plainName(text: string): string {
  const [, scope = '', operator = ''] = /^(.*?)(\boperator\b.*)?$/s.exec(text.slice(0, 1000)) ?? [];
  const name = scope
    .replace(/<[^:]*>|<.*>|\s/gs, '')
    .replace(/^::/, '')
    .replaceAll('::', '.');
  return (
    name +
    operator
      .replace(/(?<=.{9})\(.*/s, '')
      .replace(/\s+/g, ' ')
      .replace(/ (?=\W)| $/g, '')
  );
}

/** A declarator is a function when a parameter list is the last thing applied to its name. */
function readDeclarator(declarator: Node): { name: string; isFunction: boolean } {
  let isFunction = false;
  const name = innermost(declarator, (node) => {
    if (!node.type.endsWith('_declarator')) return null;
    if (/^(function|pointer|reference|array)_/.test(node.type)) isFunction = node.type === 'function_declarator';
    return field(node, 'declarator') ?? children(node).findLast(({ type }) => !type.startsWith('attribute_'));
  });
  const isName = /identifier$|_name$|^(operator_cast|template_function|primitive_type)$/.test(name.type);
  return { name: isName ? plainName(name.text) : '', isFunction: isFunction || /\boperator\b/.test(name.text) };
}

function record(node: MaybeNode, fallbackName = ''): Declared[] {
  const [kind, body] = [RECORDS[node?.type ?? ''], field(node, 'body')];
  if (!kind || !body) return [];
  const name = plainName(fieldText(node, 'name')) || fallbackName;
  if (name !== '') return [{ name, kind, body }];
  const constants = kind === 'enum' ? children(body, 'enumerator') : [];
  return constants.map((each) => ({ name: fieldText(each, 'name'), kind: 'constant', node: each }));
}

function declaration(node: Node, { owner }: Scope): Declared[] {
  const declarators = fields(node, 'declarator').map(readDeclarator);
  const isAlias = node.type === 'type_definition';
  const records = record(field(node, 'type'), isAlias ? declarators[0]?.name : '');
  // With no type, outside a class, this is a macro that expands to declarations.
  const isMacro = ({ name }: { name: string }): boolean =>
    !field(node, 'type') && /^[A-Z\d_]+$/.test(name) && name !== owner?.name;
  const declared = declarators
    .filter((each) => each.name !== records[0]?.name && !isMacro(each))
    .map(({ name, isFunction }) => ({
      name,
      kind: isAlias ? 'type' : !isFunction ? 'variable' : name.includes('.') ? 'method' : 'function',
    }));
  return [...records, ...declared];
}

function macro(node: Node, { file, owner }: Scope): Declared | null {
  const name = fieldText(node, 'name');
  const isGuard = !field(node, 'value') && file.facts.symbols.length === 0 && file.text.includes(`ndef ${name}`);
  return isGuard || owner ? null : { name, kind: 'macro' };
}

function isPublic(node: Node, { kind }: Declared, { file, namespaces }: Scope): boolean {
  if (kind === 'method' || namespaces.some((space) => !field(space, 'name'))) return false;
  if (/\.(h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|cuh)$/i.test(file.path)) return true;
  const storage = children(node, 'storage_class_specifier').map(({ text }) => text);
  const isDefinition = node.type === 'function_definition' || (kind === 'variable' && !storage.includes('extern'));
  return isDefinition && !storage.includes('static');
}

function testCase(node: Node, file: Reading, callee: string, args: Node[]): void {
  if (TEST_MACRO.test(callee)) file.testCase(node, stringValue(args[0]) ?? args.map(({ text }) => text).join('.'));
}

function call(node: Node, file: Reading): void {
  const name = nameOf(field(node, 'function'));
  const args = (): Node[] => children(field(node, 'arguments'));
  file.use(node, name, args);
  if (TEST_MACRO.test(name)) testCase(node, file, name, args());
}

function include(node: Node, file: Reading): void {
  const path = field(node, 'path');
  if (path?.type === 'system_lib_string') file.import(node, path.text.slice(1, -1), { form: 'system' });
  else file.import(node, stringValue(path) ?? '');
}

export const syntax: Syntax = {
  id: 'c',
  preamble: INCLUDE_GUARD,
  prepare: withoutAnnotationMacros,
  declarations: {
    ...Object.fromEntries(Object.keys(RECORDS).map((type) => [type, (node: Node) => record(node)])),
    function_definition: declaration,
    declaration,
    field_declaration: declaration,
    type_definition: declaration,
    alias_declaration: 'type',
    concept_definition: 'concept',
    enumerator: 'constant',
    preproc_def: macro,
    preproc_function_def: macro,
  },
  wrappers: ['template_declaration'],
  namespaces: ['namespace_definition'],
  transparent: [
    ...['preproc_if', 'preproc_ifdef', 'preproc_else', 'preproc_elif', 'preproc_elifdef'],
    ...['linkage_specification', 'declaration_list'],
  ],
  isPublic,
  onSymbol(node, { name }, { file, owner }) {
    if (node.type === 'function_definition' && !owner && /^(w?main|w?WinMain)$/.test(name)) file.entry(node);
  },
  visit: {
    preproc_include: include,
    call_expression: call,
    function_definition(node, file) {
      const declarator = field(node, 'declarator');
      const callee = field(declarator, 'declarator')?.text ?? fieldText(node, 'type');
      if (TEST_MACRO.test(callee))
        testCase(node, file, callee, children(child(declarator, 'parameter_list') ?? declarator));
    },
    declaration(node, file) {
      const type = nameOf(field(node, 'type'));
      if (/(ofstream|QProcess)$/.test(type)) file.use(node, type);
    },
  },
  signals: [
    {
      kind: 'process',
      names: `{,std.}system {,_,_w}popen {,v}fork forkpty exec{l,le,lp,v,ve,vp,vpe} posix_spawn{,p} _spawn* QProcess
        CreateProcess{,AsUser}{,A,W} ShellExecute{,Ex}{,A,W}`,
    },
    { kind: 'env', names: '{,std.,secure_,_w}getenv GetEnvironmentVariable{,A,W}' },
    {
      kind: 'network',
      names: 'socket getaddrinfo gethostbyname sendto recvfrom WSA{Socket,Connect}* curl_easy_{init,perform}',
    },
    // Qt and std have functions of these names too, with other numbers of arguments.
    {
      kind: 'network',
      names: 'connect accept',
      when: (args) => args.length === 3 && !mentions(/^(SIGNAL|SLOT)$/)(args),
    },
    { kind: 'network', names: 'listen', when: (args) => args.length === 2 },
    {
      kind: 'file-write',
      names: `creat mkdir{,at} rmdir unlink{,at} {,std.}rename renameat {,f}truncate symlink {,f}chmod mkstemp mkdtemp
        {,std.}ofstream {Delete,Move,Copy}File{,Ex}{A,W} CreateDirectory{A,W}
        {*filesystem,fs}.{create_directory,create_directories,remove,remove_all,rename,copy,copy_file}`,
    },
    { kind: 'file-write', names: '{,std.}remove', when: (args) => args.length === 1 },
    { kind: 'file-write', names: '{,std.,_w}{fopen,freopen}', when: writingMode(1) },
    { kind: 'file-write', names: '{,_}open openat', when: mentions(/^_?O_(WRONLY|RDWR|CREAT|APPEND)$/) },
    { kind: 'eval', names: 'dlopen LoadLibrary{,Ex}{,A,W} luaL_{loadstring,dostring,loadbuffer} PyRun_*' },
  ],
};
