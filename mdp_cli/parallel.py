"""Working ahead in threads, while results stay in order and memory stays bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from queue import Queue
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class PerProcess(Generic[T]):
    """A value that is made anew after a fork, since a child has none of its parent's threads."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._values = {os.getpid(): make()}

    def get(self) -> T:
        process = os.getpid()
        if process not in self._values:
            self._values.setdefault(process, self._make())
        return self._values[process]


def in_order(futures: Iterable[Future[T]], ahead: int) -> Iterator[T]:
    """The results of lazily submitted work, with up to `ahead` more of it under way."""
    pending: deque[Future[T]] = deque()
    try:
        for future in futures:
            pending.append(future)
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def in_background(items: Iterable[T], ahead: int, is_large: Callable[[T], bool]) -> Iterator[T]:
    """The items, made by another thread, so that waiting for one holds up none before it.

    Nothing is made while a large item waits or is in use.
    """
    queue: Queue[tuple[T] | BaseException | None] = Queue(ahead)

    def produce() -> None:
        try:
            for item in items:
                queue.put((item,))
                if is_large(item):
                    queue.join()
            queue.put(None)
        except BaseException as error:
            queue.put(error)

    # A daemon, because it may wait on a pipe for ever.
    Thread(target=produce, daemon=True).start()
    while (entry := queue.get()) is not None:
        if isinstance(entry, BaseException):
            raise entry
        yield entry[0]
        queue.task_done()
