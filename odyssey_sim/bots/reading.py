"""What a bot's text shows without running it: the files that it names, and chance of its own."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

_ENDING = re.compile(r"\*?(?P<ending>(?:[_-]\w+)?\.[a-zA-Z]\w{1,7})")
_WRITING = re.compile(r"[wax][bt+]{0,2}|write\w*|touch|save\w*|dump|to_\w+|mkdir|unlink")
_CHANCE = {"random", "secrets", "urandom"}


def companions(texts: Iterable[str], folder: Path) -> tuple[tuple[str, str], ...]:
    """The name and digest of each file that it may read, as `"table.json"` or `f"{name}.json"` would."""
    found = {}
    for name in {name for text in texts for name in _names_read(text)}:
        with suppress(OSError, ValueError):  # most texts are no path at all
            for path in _files_named(name, folder):
                with path.open("rb") as file:
                    found[path.resolve()] = path.name, hashlib.file_digest(file, "sha256").hexdigest()
    return tuple(sorted(found.values()))


def _files_named(name: str, folder: Path) -> list[Path]:
    if ending := _ENDING.fullmatch(name):
        paths = list(folder.glob(f"*{ending['ending']}"))
    elif not re.fullmatch(r"[^\n]*\w", name):
        paths = []
    elif os.path.isdir(folder / name) and not Path(name).is_absolute():  # noqa: PTH112 (it never raises)
        paths = list((folder / name).iterdir())
    else:
        paths = [folder / name, Path(name)]
    # An empty file holds no data, and is usually a lock or a signal.
    return [each for each in paths if each.is_file() and each.suffix != ".py" and each.stat().st_size]


def _names_read(text: str) -> Iterator[str]:
    """Not those that it writes, nor the `FILE` of a Data record, which changes without a recompile."""
    for statement in nodes_in(text):
        parts = [
            part
            for child in ast.iter_child_nodes(statement)
            if isinstance(statement, ast.stmt) and not isinstance(child, ast.stmt | ast.ExceptHandler)
            for part in ast.walk(child)
        ]
        texts = [
            each.value for each in parts if isinstance(each, ast.Constant) and isinstance(each.value, str)
        ]
        calls = [each.attr for each in parts if isinstance(each, ast.Attribute)]
        is_declared = any(isinstance(each, ast.Name) and each.id == "FILE" for each in parts) and all(
            each.endswith((".npy", ".npz")) for each in texts
        )
        if not is_declared and not any(map(_WRITING.fullmatch, [*texts, *calls])):
            yield from texts


def takes_own_chance(text: str) -> bool:
    return any(map(is_own_chance, nodes_in(text)))


def is_own_chance(node: ast.AST) -> bool:
    names = [each.name for each in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
    names += [getattr(node, "module", None) or "", getattr(node, "attr", "")]
    return not _CHANCE.isdisjoint(part for name in names for part in name.split("."))


def nodes_in(text: str) -> Iterator[ast.AST]:
    with suppress(SyntaxError, ValueError):  # running the file reports it, with its line
        yield from ast.walk(ast.parse(text))
