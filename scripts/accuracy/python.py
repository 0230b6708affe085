"""Compares the Python import edges of an index with those that Python's own parser and path finder give.

Usage: source-study index --json | python3 scripts/accuracy/python.py CHECKOUT [ROOT...]

CHECKOUT holds the pinned commit's files. Each ROOT is a glob of folders in it that are on sys.path when the project
is installed (default: "." and "src"). A file outside any package also has its own folder there, as a script does.
Nothing in CHECKOUT is executed. Exits 1 when precision or recall is under 99%.
"""

import ast
import json
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path


def find(parts, folders):
    """The file of a dotted module (None for a namespace package or a miss), and the folders of its submodules."""
    file = None
    for part in parts:
        finders = (FileFinder(str(folder), (SourceFileLoader, SOURCE_SUFFIXES + [".pyi"])) for folder in folders)
        specs = [spec for spec in (finder.find_spec(part) for finder in finders) if spec]
        regular = [spec for spec in specs if spec.origin][:1]
        file = Path(regular[0].origin) if regular else None
        folders = [Path(place) for spec in regular or specs for place in spec.submodule_search_locations or []]
    return file, folders


def imported_files(file, roots):
    top = file.parent
    while (top / "__init__.py").exists():
        top = top.parent
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            requests = [(alias.name, 0, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            requests = [(node.module or "", node.level, alias.name) for alias in node.names]
        else:
            continue
        for module, level, name in requests:
            parts = module.split(".") if module else []
            if level:
                package = file.parents[level - 1]
                found, folders = find([package.name, *parts], [package.parent])
            elif parts[0] in sys.stdlib_module_names:
                continue
            else:
                found, folders = find(parts, [top, *roots])
            yield (name and find([name], folders)[0]) or found


def main():
    checkout = Path(sys.argv[1]).resolve()
    patterns = sys.argv[2:] or [".", "src"]
    roots = [root for pattern in patterns for root in ([checkout] if pattern == "." else sorted(checkout.glob(pattern)))]
    expected, actual, files = set(), set(), 0
    for card in json.load(sys.stdin)["cards"]:
        path = card["path"]
        if card["language"] != "python":
            continue
        try:
            targets = {file.relative_to(checkout).as_posix() for file in imported_files(checkout / path, roots) if file}
        except SyntaxError:
            print(f"skipped, as this Python cannot parse it: {path}")
            continue
        files += 1
        expected |= {(path, target) for target in targets if target != path}
        actual |= {(path, each["path"]) for each in card["imports"] if each["path"] not in (None, path)}

    for label, edges in (("missing", expected - actual), ("extra", actual - expected)):
        for source, target in sorted(edges):
            print(f"{label}: {source} -> {target}")
    shared = len(expected & actual)
    precision, recall = shared / max(len(actual), 1), shared / max(len(expected), 1)
    print(f"{files} files, {len(expected)} edges, precision {precision:.2%}, recall {recall:.2%}")
    return 0 if min(precision, recall) >= 0.99 else 1


if __name__ == "__main__":
    sys.exit(main())
