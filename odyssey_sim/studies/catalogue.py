"""Every study, in the order in which --help lists them."""

from odyssey_sim.studies.audit import Audit
from odyssey_sim.studies.check import Gate
from odyssey_sim.studies.compare import Compare
from odyssey_sim.studies.depth import Depth
from odyssey_sim.studies.explain import Explain
from odyssey_sim.studies.exploits import Exploits
from odyssey_sim.studies.playtests import Playtests
from odyssey_sim.studies.question import Command
from odyssey_sim.studies.rebalance import Rebalance
from odyssey_sim.studies.run import Run
from odyssey_sim.studies.sweep import Sweep
from odyssey_sim.studies.tournament import Tournament
from odyssey_sim.studies.train import Train
from odyssey_sim.studies.tune import Tune
from odyssey_sim.studies.verdict import Verdict

STUDIES: dict[str, type[Command]] = {
    each.name: each
    for each in (
        Run,
        Verdict,
        Explain,
        Compare,
        Sweep,
        Audit,
        Exploits,
        Depth,
        Rebalance,
        Playtests,
        Gate,
        Tournament,
        Tune,
        Train,
    )
}
