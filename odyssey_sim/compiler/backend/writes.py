"""Proving from a program's optimised IR that it never writes through some of its arguments.

LLVM's own `readonly` gives up on most bots. This follows each address that is worked out from the arguments,
and any use of one that is not known to be harmless counts as a write.
"""

from functools import cache
from typing import Any

_DERIVING = {"getelementptr", "phi", "select", "freeze", "insertvalue", "extractvalue"}
_READING = {"load", "icmp"}
_COPYING = ("llvm.memcpy", "llvm.memmove")


def only_reads(module: Any, symbol: str, places: frozenset[int]) -> bool:
    """`places` count from 0, in the IR's own list of arguments."""
    begun: set[tuple[str, frozenset[int]]] = set()

    @cache
    def call_only_reads(name: str, given: frozenset[int]) -> bool:
        if name.startswith(_COPYING):
            return 0 not in given
        function = next((each for each in module.functions if each.name == name), None)
        if function is None or function.is_declaration or (name, given) in begun:  # it calls itself
            return False
        begun.add((name, given))
        derived, known = {each for place, each in enumerate(function.arguments) if place in given}, 0
        while known < len(derived):  # a loop carries an address back to an earlier instruction
            known = len(derived)
            for instruction in (each for block in function.blocks for each in block.instructions):
                operands = list(instruction.operands)
                used = frozenset(place for place, each in enumerate(operands) if each in derived)
                if not used or instruction.opcode in _READING:
                    continue
                if instruction.opcode in _DERIVING:
                    derived.add(instruction)
                elif instruction.opcode != "call" or not call_only_reads(operands[-1].name, used):
                    return False
        return True

    return call_only_reads(symbol, places)
