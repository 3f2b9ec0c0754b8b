"""Where the first release defined its errors. Tracebacks and warning filters name this path."""

from odyssey_sim.core.errors import BotError, InputError, InputWarning, OdysseyError, WorkerError

__all__ = ["BotError", "InputError", "InputWarning", "OdysseyError", "WorkerError"]
