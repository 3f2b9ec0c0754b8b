"""Effects: rules that a designer writes as data. docs/effects.md has the notation.

A game declares its words in a `Vocabulary`. From that come the schema (notation.py), the printed text
(wording.py) and the records (packing.py) that the compiled machine (machine.py) runs.
"""
