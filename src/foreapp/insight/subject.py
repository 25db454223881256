"""Whose history is looked at, and when."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

from foreapp.errors import ForeappError
from foreapp.history.clock import ALL_DAYS, Days, from_datetime, local_hour
from foreapp.insight.categories import category_of
from foreapp.insight.memo import Memo
from foreapp.settings import Settings, load_settings
from foreapp.store import Store, open_store, visits
from foreapp.store.devices import LOCAL
from foreapp.store.summaries import Summaries

T = TypeVar("T")


@dataclass(frozen=True)
class Slow(Generic[T]):
    """A result, or why there can be none. With neither, it is still being worked out."""

    result: T | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Subject:
    store: Store
    device: int
    now: datetime = field(default_factory=lambda: datetime.now().astimezone())
    settings: Settings = field(default_factory=load_settings)
    show_titles: bool = True
    memo: Memo = field(default_factory=Memo)
    patience: float | None = None  # how long to wait for what is slow. None waits until it is done.

    @property
    def is_local(self) -> bool:
        """Only this machine has actions."""
        return self.device == LOCAL

    @property
    def this_hour(self) -> int:
        return local_hour(*from_datetime(self.now))

    def sums(self, days: Days = ALL_DAYS, app: str | None = None) -> Summaries:
        return Summaries(self.store, self.device, days, app)

    def category(self, app: str, title: str | None = None) -> str:
        return category_of(app, title, self.settings.insight.categories)

    def kept(self, work: Callable[[Store, int], T], version: Hashable = None) -> Future[T]:
        """`work(store, device)`, done again only when `version` or the past has changed."""

        def on_its_own_thread() -> T:
            with open_store() as store:
                return work(store, self.device)

        version = version, self.device, visits.revision(self.store)
        return self.memo.get(work.__qualname__, version, on_its_own_thread)

    def slow(self, work: Callable[[Store, int], T], version: Hashable) -> Slow[T]:
        try:
            return Slow(self.kept(work, version).result(self.patience))
        except TimeoutError:
            return Slow()
        except ForeappError as error:
            return Slow(problem=str(error))
