from odyssey_sim.compiler.loader import announce_compile
from odyssey_sim.present.progress import ProgressBar


def test_compiling_is_announced_once_and_only_while_a_run_lasts(capsys):
    ProgressBar().close()
    bar = ProgressBar()
    announce_compile()
    announce_compile()
    bar.close()
    out, err = capsys.readouterr()
    assert (out, err.count("Compiling.")) == ("", 1)
