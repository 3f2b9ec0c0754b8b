def contents(folder):
    """Every file's bytes, the checkpoint's too."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
