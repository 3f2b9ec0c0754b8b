import os

import pytest

from odyssey_sim.core.errors import InputError
from odyssey_sim.core.files import replacing, write_file, write_files


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    path = write_file(tmp_path / "new" / "page.html", "good")
    with pytest.raises(OSError, match="full"), replacing(path) as temporary:
        temporary.write_text("ha")
        raise OSError("the disk is full")
    assert [(each.name, each.read_text()) for each in path.parent.iterdir()] == [("page.html", "good")]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes, and a link needs a privilege")
@pytest.mark.parametrize("write", [write_file, lambda path, text: write_files({path: text.encode()})])
def test_a_link_and_a_files_permissions_stay(tmp_path, write):
    real, link = write_file(tmp_path / "real", "old"), tmp_path / "link"
    real.chmod(0o600)
    link.symlink_to(real)
    write(link, "Zürich")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        "Zürich".encode(),
        0o600,
    )


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match="inside: cannot write this file"):
        write_file(write_file(tmp_path / "file", "") / "inside", "")
