"""A learner's trained networks as a value, their file, and those that ship with a game."""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from odyssey_sim.compiler.records import dtype_of, new, offset_of, raw_bytes
from odyssey_sim.core.errors import InputError
from odyssey_sim.core.trees import flatten
from odyssey_sim.engine.game import Game
from odyssey_sim.learning import MAX_NETWORKS
from odyssey_sim.learning import network as layout
from odyssey_sim.learning.ability import Quest, Syllabus
from odyssey_sim.learning.buffer import fill_aims
from odyssey_sim.learning.ensemble import Ensemble
from odyssey_sim.learning.network import Network
from odyssey_sim.rules.documents import read_json, validate_document
from odyssey_sim.rules.rulesets import BASE, Ruleset

KIND, FORMAT = "odyssey-sim networks", 1
SUFFIX = ".json"
SHIPPED = "networks"
"""The folder beside a game's bots."""
_HALF = np.dtype("<f2")
_MOST_MEGABYTES = 16

Numbers = tuple[tuple[str, int], ...]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Provenance(_Part):
    game: str
    variant: str
    players: Annotated[tuple[int, ...], Field(min_length=1)]
    games: int
    """That each network trained on."""
    seed: int
    start: str
    """The digest of the networks from which they began, or "scratch"."""
    command: str = ""
    """That trains them again; empty where a study had them trained."""


class _Stored(_Part):
    scale: Annotated[float, Field(gt=0)]
    weights: str


class _File(_Part):
    kind: str
    format: Annotated[int, Field(ge=1)]
    provenance: Provenance
    rules: dict[str, Any]
    features: list[str]
    heads: list[str]
    networks: Annotated[list[_Stored], Field(min_length=1, max_length=MAX_NETWORKS)]


class Trained(NamedTuple):
    scale: float
    weights: NDArray[np.float16]
    """The second layer, then each head that the rules use, then each feature."""


def rules_tree(ruleset: Ruleset) -> dict[str, Any]:
    """Without the defaults, so that a later version's new settings leave it as it was."""
    return cast(dict[str, Any], ruleset.rules.model_dump(mode="json", exclude_defaults=True))


def _places(heads: Sequence[int], features: Sequence[int]) -> NDArray[np.int64]:
    """In a network's row of weights."""
    head_places = layout.HEADS_AT + layout.HEAD_WIDTH * np.array(heads, int)[:, np.newaxis]
    feature_places = layout.FEATURES_AT + layout.UNITS * np.array(features, int)[:, np.newaxis]
    parts = (
        np.arange(layout.SECOND_BIAS_AT + layout.SECOND_UNITS),
        head_places + np.arange(layout.HEAD_BIAS + 1),
        feature_places + np.arange(layout.UNITS),
    )
    return np.concatenate([part.ravel() for part in parts])


@dataclass(frozen=True, eq=False)
class Networks:
    provenance: Provenance
    rules: Mapping[str, Any]
    features: Sequence[str]
    heads: Sequence[str]
    each: Sequence[Trained]

    @classmethod
    def of(
        cls, records: Sequence[Network], syllabus: Syllabus, ruleset: Ruleset, provenance: Provenance
    ) -> Self:
        """Rounded as their file holds them, so that they play alike before saving and after."""
        places = _places(list(syllabus.heads.values()), list(syllabus.features.values()))
        each = [
            Trained(float(record.scale), np.asarray(record.weights)[places].clip(-6e4, 6e4).astype(_HALF))
            for record in records
        ]
        return cls(provenance, rules_tree(ruleset), list(syllabus.features), list(syllabus.heads), each)

    @cached_property
    def digest(self) -> str:
        """Of all that decides their play."""
        named = repr((list(self.features), list(self.heads), [each.scale for each in self.each])).encode()
        return hashlib.sha256(b"".join([named, *(each.weights.tobytes() for each in self.each)])).hexdigest()

    def unpack(
        self, number: int, record: Network, features: Mapping[str, int], heads: Mapping[str, int]
    ) -> None:
        """By name, so under any rules. What they have not met is left as it is."""
        nowhere = -layout.WEIGHT_COUNT
        places = _places(
            [heads.get(name, nowhere) for name in self.heads],
            [features.get(name, nowhere) for name in self.features],
        )
        record.scale, weights = self.each[number]
        np.asarray(record.weights)[places[places >= 0]] = weights[places >= 0]

    def only(self, number: int) -> Self:
        return replace(self, each=[self.each[number]])

    def distance(self, ruleset: Ruleset) -> int:
        """How many values differ from the rules that they were trained on."""
        return self.distance_to(flatten(rules_tree(ruleset)))

    def distance_to(self, values: Mapping[str, Any]) -> int:
        return sum(self._values.get(key) != values.get(key) for key in self._values.keys() | values.keys())

    @cached_property
    def _values(self) -> dict[str, Any]:
        return flatten(self.rules)

    def suit(self, ruleset: Ruleset, players: int) -> bool:
        return players in self.provenance.players and self.distance(ruleset) == 0

    def identification(self) -> dict[str, Any]:
        """For a manifest or a baseline."""
        return {"sha256": self.digest, "count": len(self.each), **self.provenance.model_dump(mode="json")}

    def as_text(self) -> str:
        stored = [
            _Stored(scale=scale, weights=b64encode(weights.tobytes()).decode())
            for scale, weights in self.each
        ]
        file = _File(
            kind=KIND,
            format=FORMAT,
            provenance=self.provenance,
            rules=dict(self.rules),
            features=list(self.features),
            heads=list(self.heads),
            networks=stored,
        )
        lines = (
            f"{json.dumps(key)}: {json.dumps(value)}" for key, value in file.model_dump(mode="json").items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"


def ensemble_bytes(networks: Networks | None, syllabus: Syllabus, cast_size: int) -> bytes:
    """An `Ensemble` record, as far as it is not zero."""
    features, heads = tuple(syllabus.features.items()), tuple(syllabus.heads.items())
    quests = tuple(syllabus.quests)
    return _ensemble_bytes(networks, features, heads, quests, cast_size, syllabus.sides, syllabus.ambition)


@lru_cache(maxsize=8)  # a study asks again for each chunk of games, and under many sets of rules
def _ensemble_bytes(
    networks: Networks | None,
    features: Numbers,
    heads: Numbers,
    quests: tuple[Quest, ...],
    cast_size: int,
    sides: int,
    ambition: float,
) -> bytes:
    ensemble = new(Ensemble)
    ensemble.sides, ensemble.ambition = sides, ambition
    fill_aims(ensemble.aims, quests)
    ensemble.count, ensemble.cast_size = len(networks.each) if networks else 1, cast_size
    for number in range(ensemble.count if networks else 0):
        cast(Networks, networks).unpack(number, ensemble.networks[number], dict(features), dict(heads))
    size = offset_of(Ensemble, "networks") + ensemble.count * dtype_of(Network).itemsize
    return raw_bytes(ensemble)[:size].tobytes()


def file_name(stem: str) -> str:
    """Safe on any system, and in `--bots`."""
    return "".join(each if each.isalnum() or each in "+-_" else "-" for each in stem) + SUFFIX


def read_networks(path: Path, game: Game) -> Networks:
    tree = read_json(path, KIND, FORMAT, "a file of networks, as 'train' writes", _MOST_MEGABYTES)
    file = validate_document(tree, _File, str(path))
    if file.provenance.game != game.id:
        other = file.provenance.game
        raise InputError(f"{path}: these networks are for {other}, not {game.id}; use --game {other}")
    size, each = len(_places([0] * len(file.heads), [0] * len(file.features))), []
    for number, stored in enumerate(file.networks):
        try:
            weights = np.frombuffer(b64decode(stored.weights, validate=True), _HALF).reshape(size)
            each.append(Trained(stored.scale, np.asarray_chkfinite(weights)))
        except ValueError:
            raise InputError(f"{path}, networks.{number}.weights: damaged; train it again") from None
    return Networks(file.provenance, file.rules, file.features, file.heads, each)


def nearest_shipped(ruleset: Ruleset, players: int) -> Networks | None:
    """Only shipped ones count, so that no result depends on what else a machine has trained."""
    values = flatten(rules_tree(ruleset))
    return min(
        _shipped(cast(Game, ruleset.game)),
        key=lambda each: (each.distance_to(values), players not in each.provenance.players),
        default=None,
    )


@cache
def _shipped(game: Game) -> list[Networks]:
    files = sorted(
        (game.bots_folder / SHIPPED).glob(f"*{SUFFIX}"),
        key=lambda path: (not path.stem.startswith(BASE), path),
    )
    return [read_networks(path, game) for path in files]
