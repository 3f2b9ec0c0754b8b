"""The rules that a saved run played, as a variant: `out/monday`, or `out/monday:NAME` for one of several."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from odyssey_sim.core.errors import InputError, choose, errors_at
from odyssey_sim.core.trees import with_changes
from odyssey_sim.core.words import in_words
from odyssey_sim.formats.text import read_text
from odyssey_sim.rules.drafts import Draft
from odyssey_sim.rules.layers import Layers
from odyssey_sim.rules.rulebook import Rulebook
from odyssey_sim.rules.stacks import is_file

MANIFEST = "manifest.json"
_FORMAT, _MOST_MEGABYTES = 1, 50
_WITH_A_REFERENCE = ("compare", "rebalance")  # their first rules are only what the others are measured from


class SavedRules(NamedTuple):
    folder: Path
    variant: str = ""

    @property
    def name(self) -> str:
        return self.folder.resolve().name + f":{self.variant}" * bool(self.variant)

    def layers(self, game: Rulebook) -> Layers:
        path = self.folder / MANIFEST
        try:
            manifest = json.loads(read_text(path, _MOST_MEGABYTES))
            trees = self._trees(manifest, game)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
            raise InputError(f"{path}: this is not a saved run's, or it is damaged ({error!r})") from None
        drafts = {count: Draft(game, tree, {(): str(path)}) for count, tree in trees.items()}
        return Layers(drafts.pop(0), drafts)

    def _trees(self, manifest: Any, game: Rulebook) -> dict[int, Any]:
        """By player count, with the common rules under 0."""
        if manifest["format"] > _FORMAT:
            raise InputError(f"{self.folder}: this run is from a newer Odyssey Sim; upgrade to read it")
        if manifest["game"] != game.id:
            raise InputError(
                f"{self.folder}: this is a run of {manifest['title']}; name that game with --game"
            )
        first, whole = next(iter(manifest["rules"].items()))
        variants = {first: [], **manifest["rule_changes"]}
        names = list(variants)[manifest["kind"] in _WITH_A_REFERENCE and len(variants) > 1 :]
        if len(names) > 1 and not self.variant:
            raise InputError(
                f"{self.folder}: this run played {in_words(names)}. Name one, as in {self.folder}:{names[0]}"
            )
        with errors_at(self.folder):
            name = choose("variant", self.variant, variants) if self.variant else names[0]
        common = with_changes(whole, variants[name])
        by_players = manifest.get("rule_changes_by_players", {}).get(name, {})
        return {0: common} | {int(count): with_changes(common, own) for count, own in by_players.items()}


def saved_rules(text: str) -> SavedRules | None:
    """None unless this names a saved run."""
    folder, _, variant = text.rpartition(":")
    for place, name in ((text, ""), (folder, variant)):
        if place and is_file(str(Path(place) / MANIFEST)):
            return SavedRules(Path(place).expanduser(), name)
    return None
