"""Record a release's names, as the tests beside this file will hold later versions to them.

    PYTHONPATH=RELEASE_CHECKOUT python tests/release/record.py tests/release/COMMIT

The files of an earlier release are never edited.
"""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

import fields
import names


def in_an_empty_folder(function, *arguments):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return function(*arguments)


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir()
    recorded = {
        "python": {name: names.module_names(name) for name in names.MODULES},
        "flags": names.command_flags(),
        "json_keys": {command: in_an_empty_folder(names.json_keys, command) for command in names.COMMANDS},
        "fields": {game: in_an_empty_folder(fields.as_read, game, "") for game in fields.FIELDS},
        "columns": names.result_columns(),
    }
    for name, content in recorded.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items()]
        (target / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
