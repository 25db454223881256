"""All that the ranker knows of one person. Each change of focus costs the same to learn."""

from collections import deque
from math import inf, log1p

from foreapp.history.clock import DAY, HOUR, local_day
from foreapp.predict.ranker.app import App
from foreapp.predict.ranker.recall import SPELL, Recall, Situation
from foreapp.predict.tabs import LONGEST_TAB, tab_of

MOST_APPS = 200  # past that, the one unused for longest is forgotten
NUMBERS = 2**16  # for apps, which are used again only when all have been
NEW = 1  # the place of an app never seen. The last app's is 2, and so on by recency.
LAUNCH_AFTER = HOUR  # opening an app unused for this long counts as a launch
SESSION_BREAK = HOUR / 2


class Habits:
    def __init__(self, switches_to_come: int = 0) -> None:
        """Knowing how many switches are to come spares noting those that would be forgotten."""
        self._first_recalled = (switches_to_come // SPELL - 1) * SPELL
        self.apps: list[App] = []  # latest first
        self.by_name: dict[str, App] = {}
        self.recall = Recall()
        self.away = True
        self.title: str | None = None
        self.tab: str | None = None
        self.previous_tab: str | None = None
        self.clock = 0.0  # seconds, which unlike the system's never go back
        self.local_time = 0.0
        self.days = self.switches = self.visits_in_stay = self.session_switch = 0
        self.stay_start = self.session_start = self.gap_before_stay = self.gap_share = 0.0
        self.trail = deque([0] * 16, maxlen=16)  # the numbers of the latest apps, latest first
        self.jumps = deque([NEW] * 3, maxlen=3)  # the places that they came from
        self.last_launch = 0
        self._at = inf
        self._date: int | None = None
        self._number = 0

    def observe(self, at: float, offset: int, name: str | None, title: str | None) -> None:
        self.clock += max(at - self._at, 0)
        self._at, self.local_time = at, at + offset
        last = self.apps[0] if self.apps else None
        if last and not self.away:
            last.used_at = self.clock
        if name is None:
            self.away = True
            return

        gap = self.clock - last.used_at if last else 0
        self.away = gap > 0
        if (date := local_day(at - 4 * HOUR, offset)) != self._date:  # a late night is one day
            self._date, self.days = date, self.days + 1
        if gap > SESSION_BREAK:
            self.session_start, self.session_switch = self.clock, self.switches

        app = self.by_name.get(name) or self._meet(name)
        if app is not last:
            self._switch(app, gap)
        elif gap and self.switches >= self._first_recalled:
            self.recall.note(self.away_situations(), app.number, NEW + 1)
        self.away, self.title, self.tab = False, title, tab_of(title)
        self.visits_in_stay += 1
        app.visit(self.clock, self.days, self.tab)

    def situations(self) -> list[Situation]:
        """Ways to describe the present, each of which may have arisen before."""
        app, before, earlier = self.trail[0], self.trail[1], self.trail[2]
        hour, jump = int(self.local_time // HOUR), min(self.jumps[0], 5)
        last_stay = self.apps[1].last_log_stay if len(self.apps) > 1 else 0
        return [
            ("any",),
            ("app", app),
            ("two apps", app, before),
            ("three apps", app, before, earlier),
            ("title", app, self.title[:LONGEST_TAB]) if self.title else None,
            ("tab", app, self.tab) if self.tab else None,
            ("tab before", app, before, self.previous_tab) if self.previous_tab else None,
            ("app before", before),
            ("app and earlier", app, earlier),
            ("app and time of day", app, hour % 24 // 3),
            ("hour", hour % 24),
            ("hour of week", hour % 168),
            ("jumps", jump, min(self.jumps[1], 4)),
            ("app and jump", app, jump),
            ("two apps and stay", app, before, int(last_stay / 1.3)),
            ("working set", app, frozenset([other.number for other in self.apps[1:3]])),
            ("app and gap", app, int(log1p(self.gap_before_stay) / 2.5)),
        ]

    def launch_situations(self) -> list[Situation]:
        """These are noted only at launches, which the far commoner switches would crowd out."""
        app = self.trail[0]
        return [
            ("launch",),
            ("launch from", app),
            ("launch at", int(self.local_time % DAY // (2 * HOUR))),
            ("launch after", self.last_launch),
            ("launch from tab", app, self.tab) if self.tab else None,
        ]

    def away_situations(self) -> list[Situation]:
        return [("away",), ("away from", self.trail[0])] if self.away else [None, None]

    def associations(self) -> list[Situation]:
        """Looser ties to the present, which are noted at other times than they are asked."""
        app, before = self.trail[0], self.trail[1]
        return [
            ("just before", app),
            ("soon after", app),
            ("launch soon after", app),
            ("launch soon after", before),
            ("hour", int(self.local_time // HOUR + 1) % 24),
        ]

    def place(self, name: str) -> int:
        return self.apps.index(self.by_name[name]) + 2 if name in self.by_name else NEW

    def _meet(self, name: str) -> App:
        if len(self.apps) == MOST_APPS:
            del self.by_name[self.apps.pop().name]
        self._number = self._number % (NUMBERS - 1) + 1
        return App(name, self._number, self.days, self.clock, self.clock, self.switches)

    def _note(self, app: App, place: int, is_launch: bool) -> None:
        trail, situations = self.trail, self.situations() + self.away_situations()
        situations += [("soon after", number) for number in {trail[1], trail[2], trail[3]}]
        if is_launch:
            situations += self.launch_situations()
            situations += [("launch soon after", recent.number) for recent in self.apps[:3]]
        self.recall.note(situations, app.number, place)
        self.recall.note([("just before", app.number)], trail[0], place)

    def _switch(self, app: App, gap: float) -> None:
        place = self.place(app.name)
        is_launch = place == NEW or self.clock - app.used_at > LAUNCH_AFTER
        if self.apps:
            if self.switches >= self._first_recalled:
                self._note(app, place, is_launch)
            self.apps[0].end_stay(self.stay_start)
        self.switches += 1
        if not self.switches % SPELL:
            self.recall.begin_spell()
        app.begin_stay(self.clock, self.switches, is_launch)

        if place != NEW:
            self.apps.remove(app)
        self.apps.insert(0, app)
        self.by_name[app.name] = app
        if is_launch:
            self.last_launch = app.number
        self.trail.appendleft(app.number)
        self.jumps.appendleft(place)
        self.gap_share += ((gap > 0) - self.gap_share) / min(self.switches, 50)
        self.previous_tab, self.gap_before_stay = self.tab, gap
        self.stay_start, self.visits_in_stay = self.clock, 0
