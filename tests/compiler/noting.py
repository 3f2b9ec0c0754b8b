from odyssey_sim.compiler.loader import on_compile


def noting_compiles(work):
    """Its result, and whether anything was compiled."""
    compiles = []
    on_compile.append(lambda: compiles.append(True))
    try:
        return work(), bool(compiles)
    finally:
        on_compile.pop()
