import { expect, test } from 'vitest';
import { importsIn, read } from './helpers.js';

test('a C file gives its definitions, and exports those that are not static', async () => {
  const facts = await read(
    'tool.c',
    `/* Runs tools. */
#define MAX 3
typedef struct { int (*call)(int); } job_t;
static int count, *slot(void);
static int *slot(void) { return 0; }
LIB_API int main(void) {
  system(getenv("THE_API key")); /* fork() */
  fopen("a", "r"); fopen("a", "wb");
}
`,
  );
  expect(facts).toMatchObject({ status: 'parsed', summary: 'Runs tools.', exports: ['main'], entryLine: 6 });
  expect(facts.symbols).toEqual([
    'macro MAX 2-2',
    'struct job_t 3-3',
    'field job_t.call 3-3',
    'variable count 4-4',
    'function slot 5-5',
    'function main 6-9',
  ]);
  expect(facts.signals).toEqual(['7 process system', '7 env THE_API key', '8 file-write fopen']);
});

test('a C++ header is read as C++, whatever its ending', async () => {
  const facts = await read(
    'box.h',
    `#ifndef BOX_H
#define BOX_H
namespace a {
// Holds one value.
template <class T>
class LIB_EXPORT Box {
  ~Box();
  bool operator==(const Box&) const;
};
template <class T> T& Box<T>::get() { std::ofstream out("a"); }
namespace { int hidden; }
}
TEST(Box, Opens) {}
#endif
`,
  );
  expect(facts).toMatchObject({ summary: 'Holds one value.', exports: ['Box'], testCases: ['Box.Opens'] });
  expect(facts.symbols).toEqual([
    'class Box 5-9',
    'method Box.~Box 7-7',
    'method Box.operator== 8-8',
    'method Box.get 10-10',
    'variable hidden 11-11',
    'test Box.Opens 13-13',
  ]);
  expect(facts.signals).toEqual(['10 file-write std.ofstream']);
});

test('branches that each open a brace leave the symbols right, and the file partly parsed', async () => {
  const text = 'int f(int a) {\n#if A\n  if (a) {\n#else\n  if (!a) {\n#endif\n    int local;\n  }\n}\nint g() {}\n';
  expect(await read('a.c', text)).toMatchObject({ status: 'partial', symbols: ['function f 1-9', 'function g 10-10'] });
});

test('includes are found beside the file, then on the include paths', async () => {
  const includes = ['"near.h"', '<lib/api.h>', '"config.h"', '<string.h>', '"gtest/gtest.h"', '"gone.h"', '"twice.h"'];
  const imports = await importsIn({
    'CMakeLists.txt': 'target_include_directories(a PRIVATE ${PROJECT_SOURCE_DIR}/linux)',
    'src/a.cpp': includes.map((name) => `#include ${name}\n`).join(''),
    ...Object.fromEntries(
      'src/near.h near.h include/lib/api.h linux/config.h win/config.h include/string.h x/twice.h y/twice.h'
        .split(' ')
        .map((path) => [path, '']),
    ),
  });
  expect(imports('src/a.cpp')).toEqual([
    'near.h -> src/near.h',
    'lib/api.h -> include/lib/api.h',
    'config.h -> linux/config.h',
    'string.h -> external',
    'gtest/gtest.h -> external',
    'gone.h -> unresolved',
    'twice.h -> unresolved',
  ]);
});
