"""A study's command, function and spec all follow from its one definition."""

import inspect

import pytest

import odyssey_sim
from odyssey_sim.studies.arguments import options_of
from odyssey_sim.studies.catalogue import STUDIES


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_each_argument_is_in_the_command_and_the_function(cli, study):
    function = getattr(odyssey_sim, study.function or study.name)
    assert list(inspect.signature(function).parameters) == [*options_of(study), "options"]
    shown = "".join(cli(study.name, "--help").out.split())
    for option in options_of(study).values():
        assert "".join(option.help.split()) in shown
        assert option.help in function.__doc__


def test_a_value_is_refused_in_the_same_words_everywhere(cli, tmp_path):
    with pytest.raises(odyssey_sim.InputError, match="--attempts") as refused:
        odyssey_sim.exploits(attempts=0)
    (spec := tmp_path / "spec.toml").write_text('command = "exploits"\nattempts = 0\n')
    for finished in (cli("exploits", "--attempts", 0), cli("experiment", spec, "--out", tmp_path / "out")):
        assert finished.code == 2 and str(refused.value) in finished.err
