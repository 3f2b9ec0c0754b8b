from pathlib import Path

import tomlkit

GAIN = {"owner": "everyone", "when": "income", "do": "gain_vp", "amount": 1}


def variant(effect=None, **keys):
    """A variant file in the working folder, with one effect called `mine`: `GAIN`, but for the keys given."""
    if effect is not None:
        keys["effects"] = {
            "mine": {key: value for key, value in (GAIN | effect).items() if value is not None}
        }
    Path("mine.toml").write_text(tomlkit.dumps(keys), encoding="utf-8")
    return "mine.toml"
