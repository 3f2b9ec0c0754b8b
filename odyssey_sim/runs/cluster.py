"""Workers on a Dask cluster."""

import asyncio
import logging
import pickle
import sys
import time
import warnings
from collections.abc import Callable, Collection
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, suppress
from typing import Any
from weakref import WeakKeyDictionary

from odyssey_sim.bots.identity import code_version
from odyssey_sim.core.errors import InputError, OdysseyError, WorkerError
from odyssey_sim.runs.payloads import pack, play_payload
from odyssey_sim.runs.runner import Chunk, Task

CHUNK_SECONDS = 1.0
CONNECT_SECONDS = 4
WAIT_FOR_WORKERS_SECONDS = 60
_COUNT_SECONDS = 1
_SMALL_CLUSTER = 50


def chunk_seconds_for(threads: int) -> float:
    """A large cluster gets longer chunks, or handing them out would hold it up."""
    return CHUNK_SECONDS * max(1, threads / _SMALL_CLUSTER)


class Cluster:
    """Connects when there are games to play. Workers may join and leave; Dask plays a lost chunk again."""

    def __init__(self, address: str) -> None:
        try:
            from distributed.comm import addressing, registry
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
        try:
            registry.get_backend(addressing.parse_address(address)[0])
            host, port = addressing.get_address_host_port(address)
        except (ValueError, NotImplementedError):
            host, port = "", 0
        if not host or not 0 < port < 2**16:
            raise InputError(f"--scheduler needs an address such as tcp://HOST:8786, not '{address}'")
        self.address, self.chunk_seconds = address, CHUNK_SECONDS
        self._client: Any = None
        self._held = ExitStack()
        self._play = _remote_player(code_version())
        self._sent: tuple[Task | None, bytes] = (None, b"")
        self._threads, self._counted_at = 0, 0.0
        self._vetted: set[str] = set()
        self._remote: WeakKeyDictionary[Future[Chunk], Any] = WeakKeyDictionary()  # to Dask's own future

    def ready(self, task: Task, seconds_of_work: float) -> int:
        if self._client is None:
            self._connect()
        began = time.monotonic()
        while not self._threads or time.monotonic() - self._counted_at > _COUNT_SECONDS:
            self._threads, self._counted_at = self._count_threads(), time.monotonic()
            if not self._threads:
                self._wait_for_workers(time.monotonic() - began)
        self.chunk_seconds = chunk_seconds_for(self._threads)
        return self._threads

    def submit(self, task: Task, start: int, stop: int) -> Future[Chunk]:
        if self._sent[0] is not task:
            self._sent = (task, pack(task))
        try:
            # Sums are added in order, so earlier games go first, and a lost chunk before all the rest.
            future = self._client.submit(self._play, self._sent[1], start, stop, pure=False, priority=-start)
            # Dask's own timeouts cancel a download in progress, and with it those of other chunks.
            download = asyncio.run_coroutine_threadsafe(
                self._download(future), self._client.loop.asyncio_loop
            )
        except Exception as error:
            raise self._lost() from error
        self._remote[download] = future
        return download

    async def _download(self, future: Any) -> Chunk:
        from distributed import KilledWorker

        try:
            answer = await self._client.gather(future, asynchronous=True)
        except KilledWorker:
            raise WorkerError("every worker that was given one chunk of games died; see their logs") from None
        except (CancelledError, asyncio.CancelledError, OSError) as error:
            raise self._lost() from error
        except Exception as error:
            raise WorkerError(f"a worker failed: {error!r}") from error
        if isinstance(answer, str):
            raise WorkerError(answer)
        outcome: Chunk | OdysseyError = pickle.loads(answer)
        if isinstance(outcome, OdysseyError):
            raise outcome
        return outcome

    def abandon(self, futures: Collection[Future[Chunk]], *, interrupt: bool) -> None:
        for download in futures:
            self._remote[download].release()

    def close(self) -> None:
        self._held.close()

    def _lost(self) -> WorkerError:
        return WorkerError(f"lost the connection to the scheduler at {self.address}")

    def _connect(self) -> None:
        from distributed import Client

        logger = logging.getLogger("distributed.client")  # it logs tracebacks of what is reported here
        self._held.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
        try:
            self._client = Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = f"no answer in {CONNECT_SECONDS} s" if isinstance(error, OSError) else repr(error)
            raise WorkerError(
                f"cannot reach a Dask scheduler at {self.address} ({cause}). "
                "'dask scheduler' prints its address when it starts."
            ) from error
        self._held.callback(self._disconnect)

    def _disconnect(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=0.5)

    def _count_threads(self) -> int:
        try:
            counts = self._client.sync(self._client.scheduler.ncores_running, callback_timeout=30)
        except Exception as error:
            raise self._lost() from error
        if not counts.keys() <= self._vetted:
            self._require_same_python()
            self._vetted |= counts.keys()
        return sum(counts.values())

    def _require_same_python(self) -> None:
        """A chunk's player travels as bytecode, which would crash another version. This asks without any."""
        try:
            workers = self._client.sync(
                self._client.scheduler.broadcast, msg={"op": "versions"}, on_error="ignore"
            )
        except Exception as error:
            raise self._lost() from error
        own = "{}.{}".format(*sys.version_info)
        for address, versions in workers.items():
            if (found := ".".join(versions["host"]["python"].split(".")[:2])) != own:
                raise WorkerError(
                    f"version mismatch: worker {address} runs Python {found}, and this is {own}. "
                    "Start every worker with the same Python."
                )

    def _wait_for_workers(self, waited: float) -> None:
        problem = f"the scheduler at {self.address} has no workers"
        if waited > WAIT_FOR_WORKERS_SECONDS:
            raise WorkerError(f"{problem}. Start one with: dask worker {self.address}")
        if waited > _COUNT_SECONDS:
            warnings.warn(f"{problem}; waiting up to {WAIT_FOR_WORKERS_SECONDS} s for one", stacklevel=1)
        time.sleep(0.2)


def _remote_player(expected: str) -> Callable[[bytes, int, int], bytes | str]:
    """A nested function travels as code, so that it can speak for a worker with another version, or none."""

    def play_games(task: bytes, start: int, stop: int) -> bytes | str:
        import distributed

        try:
            import odyssey_sim.bots.identity

            found = f"Odyssey Sim {odyssey_sim.bots.identity.code_version()}"
        except ImportError as error:
            found = f"no working Odyssey Sim ({error})"
        if found != f"Odyssey Sim {expected}":
            return (
                f"version mismatch: worker {distributed.get_worker().address} has {found}, and this is "
                f"{expected}. Install the same version everywhere, then restart the workers."
            )
        import odyssey_sim.runs.cluster

        return odyssey_sim.runs.cluster.play_pickled(task, start, stop)

    return play_games


def play_pickled(task: bytes, start: int, stop: int) -> bytes:
    """Bytes in and out, so that the scheduler needs nothing but Dask."""
    try:
        return pickle.dumps(play_payload(task, start, stop))
    except OdysseyError as error:
        return pickle.dumps(error)
