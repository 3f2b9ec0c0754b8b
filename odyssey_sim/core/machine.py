"""What this machine has."""


def core_count() -> int:
    """Within a container's limits. joblib takes a tenth as long to import as a short run takes in all."""
    import joblib

    return int(joblib.cpu_count())
