"""A bot's file, the helper modules beside it and its data, which can travel to a worker and run there."""

import ast
import builtins
import hashlib
import linecache
import sys
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from odyssey_sim.bots.reading import companions, nodes_in
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.paths import shipped

ENTRY = "__bot__"


@dataclass(frozen=True)
class SourceFile:
    path: str
    text: str


@dataclass(frozen=True)
class BotSource:
    files: Mapping[str, SourceFile]  # by the name under which the bot imports them
    data: bytes = field(default=b"", repr=False)  # its Data record, as read from the file
    companions: tuple[tuple[str, str], ...] = ()  # other files that it may read, with their digests
    is_built_in: bool = False  # it ships in the package, so the tests have played it under bounds checks

    @property
    def path(self) -> str:
        return self.files[ENTRY].path

    @property
    def identity(self) -> tuple[object, ...]:
        """Copies have one digest, but each has its own `__file__` and line numbers, so its own module."""
        return *self.files.values(), self.companions

    @cached_property
    def digest(self) -> str:
        if not self.data:
            return self.code_digest
        return hashlib.sha256(self.code_digest.encode() + self.data).hexdigest()

    @cached_property
    def code_digest(self) -> str:
        """Compiled code holds only the address of the data, so it lasts while this does."""
        texts = sorted((name, file.text) for name, file in self.files.items())
        return hashlib.sha256(repr([*texts, *self.companions]).encode()).hexdigest()

    def execute(self, *, compiled: bool = True) -> ModuleType:
        """Import the bot afresh, under a name of its own. Uncompiled, its `@jit` functions stay Python."""
        prefix = f"odyssey_bot_{self.code_digest[:16]}{'' if compiled else '_plain'}"
        return _Importer(self.files, prefix, compiled).load(ENTRY)


def read_bot_source(path: Path) -> BotSource:
    is_built_in = path.parent.parent == shipped("bots")
    files: dict[str, SourceFile] = {}
    waiting = [(ENTRY, path)]
    while waiting:
        name, location = waiting.pop()
        if name not in files:
            files[name] = SourceFile(str(location), read_python(location, "bot"))
            package = name if location.name == "__init__.py" else name.rpartition(".")[0]
            for imported in _imported_names(files[name].text, package):
                waiting += _local_modules(imported, path.parent)
    texts = [] if is_built_in else [each.text for each in files.values()]
    return BotSource(files, companions=companions(texts, path.parent), is_built_in=is_built_in)


def read_python(path: Path, kind: str) -> str:
    if not path.exists() and path.name == "__init__.py":
        return ""  # a namespace package
    try:
        with tokenize.open(path) as file:
            return file.read()
    except OSError as error:
        raise InputError(f"{path}: cannot read this {kind} ({error.strerror})") from None
    except (SyntaxError, UnicodeDecodeError):
        raise InputError(f"{path}: a {kind}'s file must be saved as UTF-8") from None


def code_digest(text: str) -> str:
    """Of what Python makes of it: comments and spacing play no part."""
    with suppress(SyntaxError, ValueError):  # running it reports that
        text = ast.unparse(ast.parse(text))
    return hashlib.sha256(text.encode()).hexdigest()


def _imported_names(text: str, package: str) -> Iterator[str]:
    for node in nodes_in(text):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = _absolute(node.module or "", package, node.level)
            yield from (f"{module}.{alias.name}".lstrip(".") for alias in node.names)


def _absolute(name: str, package: str, level: int) -> str:
    if level == 0:
        return name
    parents = package.split(".")
    return ".".join(part for part in [*parents[: len(parents) - level + 1], name] if part)


def _local_modules(imported: str, folder: Path) -> Iterator[tuple[str, Path]]:
    parts = imported.split(".")
    # The bot `random` must not hide the standard library's, nor a checkout the running package.
    if parts[0] in sys.stdlib_module_names or parts[0] == "odyssey_sim":
        return
    for depth in range(1, len(parts) + 1):
        name, location = ".".join(parts[:depth]), folder.joinpath(*parts[:depth])
        if location.with_suffix(".py").is_file():
            yield name, location.with_suffix(".py")
        elif location.is_dir() and any(location.glob("*.py")):
            yield name, location / "__init__.py"
        else:
            return


class _Importer:
    """Resolves a bot's imports among its own files first, so two bots can each have a `helpers.py`."""

    def __init__(self, files: Mapping[str, SourceFile], prefix: str, compiled: bool) -> None:
        self.files = files
        self.prefix = prefix
        self.compiled = compiled
        self.modules: dict[str, ModuleType] = {}

    def load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        parent_name, _, child = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name in self.modules:  # the parent's __init__ imported it
            return self.modules[name]
        file = self.files[name]
        module = self.modules[name] = ModuleType(f"{self.prefix}_{name.replace('.', '_')}")
        package = name if Path(file.path).name == "__init__.py" else parent_name
        scope = vars(module)
        scope.update(__file__=file.path, __bot_package__=package)
        scope["__builtins__"] = {**vars(builtins), "__import__": self._import}
        sys.modules[module.__name__] = module  # numba looks it up there to load cached code
        linecache.cache[file.path] = (len(file.text), None, file.text.splitlines(keepends=True), file.path)
        exec(compile(file.text, file.path, "exec"), scope)
        if not self.compiled:
            for key, value in scope.items():
                if getattr(getattr(value, "py_func", None), "__globals__", None) is scope:
                    scope[key] = value.py_func
        if parent:
            setattr(parent, child, module)
        return module

    def _import(
        self, name: str, scope: Any = None, _: Any = None, members: Sequence[str] | None = (), level: int = 0
    ) -> ModuleType:
        target = _absolute(name, (scope or {}).get("__bot_package__", ""), level)
        if level and not target:
            folder = ModuleType(self.prefix)
            vars(folder).update({each: self.load(each) for each in members or () if each in self.files})
            return folder
        if target not in self.files:
            return builtins.__import__(target, None, None, members or ())
        module = self.load(target)
        for member in members or ():
            if f"{target}.{member}" in self.files:
                self.load(f"{target}.{member}")
        return module if members else self.load(target.partition(".")[0])
