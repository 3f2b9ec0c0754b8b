"""The rules in compiled code. play.py runs a game over the records in rules.py and state.py."""
