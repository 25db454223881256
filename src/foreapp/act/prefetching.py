"""Prefetching in the service: learning what each app reads, and reading it ahead."""

import time
from dataclasses import dataclass

from foreapp.act import launch_lists
from foreapp.act.context import Context
from foreapp.act.launch_lists import LaunchList
from foreapp.act.worker import Worker
from foreapp.desktop.interface import Window
from foreapp.desktop.prefetch import lower_priority, read_ahead
from foreapp.store.actions import Action

READ_AGAIN = 1800.0  # seconds, after which an app may have been evicted
COLD_MIB = 4.0  # fewer than this from the disk, and an app was in the cache already


@dataclass
class Prefetch:
    action: Action
    read_at: float = 0.0
    done: bool = False
    helped: bool = False  # it found the app cold


class Prefetching:
    def __init__(self, context: Context) -> None:
        self.held: dict[str, Prefetch] = {}
        self.sizes: dict[str, float] = {}  # MiB, for each app whose files are known
        self.yielding = False
        self._context, self._reader = context, Worker(lower_priority)
        self._watcher = Worker(lower_priority)  # never queued behind a long read
        self._watched: dict[str, int] = {}
        self.reload()

    def reload(self) -> None:
        self.sizes = launch_lists.sizes_in_mib()
        self._watched.clear()
        self._watcher.drop_pending()

    def watch(self, window: Window) -> None:
        """Learn the launch files of a window's app, unless they are up to date."""
        app, executable, pid = window.app, window.executable, window.pid
        if not (self._context.settings.prefetch and executable and pid) or window.kind != "normal":
            return  # a splash screen comes long before the last file is read

        def learn() -> LaunchList | None:
            known = launch_lists.load(app)
            up_to_date = known and known.describes(executable)
            return None if up_to_date else launch_lists.learn(app, executable, pid)

        if self._watched.get(app) != pid:
            self._watched[app] = pid
            self._watcher.submit(learn, self._keep)

    def begin(self, action: Action) -> None:
        self.held[action.app] = Prefetch(action)
        self.tick()

    def let_go(self, app: str) -> None:
        """The system takes its cache back when it has better use for it."""
        self._context.settle(self.held.pop(app).action, "wasted")

    def tick(self) -> None:
        self._watcher.deliver()
        self._reader.deliver()
        for prefetch in self.held.values():
            is_due = time.time() - prefetch.read_at > READ_AGAIN
            if is_due and not self.yielding and not prefetch.action.outcome:
                self._read(prefetch)

    def close(self) -> None:
        for app in list(self.held):
            self.let_go(app)
        self._reader.close()
        self._watcher.close()

    def _keep(self, learned: LaunchList | None) -> None:
        if learned:
            launch_lists.save(learned)
            self.sizes[learned.app] = learned.mib

    def _read(self, prefetch: Prefetch) -> None:
        app, prefetch.read_at = prefetch.action.app, time.time()

        def is_wanted() -> bool:
            return self.held.get(app) is prefetch and not self.yielding

        def read() -> None:
            known = launch_lists.load(app)
            reading = read_ahead(known.sizes() if known else (), is_wanted)
            prefetch.helped |= reading.mib_from_disk is None or reading.mib_from_disk >= COLD_MIB
            prefetch.done = is_wanted()
            if not prefetch.done:
                prefetch.read_at = 0.0

        self._reader.submit(read)
