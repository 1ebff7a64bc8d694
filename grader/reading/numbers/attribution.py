"""Decide whose shares a run is. The direct and shifted routes have the same shares, so only the context can tell."""

from grader.reading import vocabulary
from grader.reading.numbers.rows import Topic
from grader.reading.numbers.runs import Run
from grader.reading.page import Page

BOTH: tuple[Topic, ...] = ("direct", "shifted")
_STRAY_REACH = 160


def attribute(page: Page, runs: list[Run]) -> list[tuple[Run, tuple[Topic, ...]]]:
    """Each run with the routes that it speaks for: none, if it is only a recap."""
    tracker = _Tracker(page, runs)
    return [(run, tracker.topics_of(place)) for place, run in enumerate(runs)]


def route_in_words(page: Page, start: int, end: int) -> Topic | None:
    """The route named last in this range, outside source code."""
    named: list[tuple[int, Topic]] = []
    for topic, cue in zip(BOTH, (vocabulary.DIRECT, vocabulary.SHIFTED), strict=True):
        named += [(last, topic) for first, last in page.find(cue, start, end) if not page.is_source_code(first)]
    return max(named)[1] if named else None


class _Tracker:
    def __init__(self, page: Page, runs: list[Run]) -> None:
        self.page, self.runs = page, runs
        self.waiting: list[Topic] = []
        """Routes whose working has been shown and whose shares have not."""
        self.answered: set[Topic] = set()
        self.ever_answered: set[Topic] = set()
        self.previous: tuple[Run, tuple[Topic, ...]] | None = None
        self.read_to = 0
        self.is_redoing = False

    def topics_of(self, place: int) -> tuple[Topic, ...]:
        run = self.runs[place]
        self._notice_a_fresh_start(run.start)
        topic, is_whole = run.row.topic, run.is_whole
        is_open = topic in BOTH and topic not in self.answered
        if is_open and (is_whole or len(run.members) > 1 or self._is_beside_shares(place)):
            self.waiting = [*(other for other in self.waiting if other != topic), topic]
        if topic != "either":
            return (topic,)
        if run.row.role != "share":
            return ()
        if self.previous and run.start < self.previous[0].end and self._restates(run, self.previous[0]):
            return self.previous[1]
        topics = self._owners(place)
        if is_whole:
            self.answered.update(topics)
            self.ever_answered.update(topics)
            self.waiting = [other for other in self.waiting if other not in topics]
            self.previous = run, topics
        return topics

    def _notice_a_fresh_start(self, position: int) -> None:
        page, start = self.page, self.read_to
        if not page.turns.together(start, position) or page.find(vocabulary.CORRECTION, start, position):
            self.answered.clear()
            self.is_redoing = bool(self.ever_answered)
        self.read_to = max(start, position)

    def _is_beside_shares(self, place: int) -> bool:
        run = self.runs[place]
        return any(
            other.row.role == "share" and other.start - run.end < _STRAY_REACH
            for other in self.runs[place + 1 : place + 3]
        )

    def _restates(self, run: Run, earlier: Run) -> bool:
        """`0.970 (97.0%)`, and not the next column of a table."""
        between = self.page.text[earlier.members[0].end : run.start]
        return earlier.members[0].number.is_percent != run.members[0].number.is_percent and len(between) < 16

    def _owners(self, place: int) -> tuple[Topic, ...]:
        page, run = self.page, self.runs[place]
        is_a_column = not page.lines.together(run.start, run.end - 1)
        head = page.column_head(run.start)
        if head and not (is_a_column or route_in_words(page, *head)):
            head = None
        opening, closing = page.sentences.around(run.start)
        opening = page.lead_in(opening if is_a_column else run.start)
        is_for_both = bool(page.find(vocabulary.EITHER_WAY, *(head or (opening, closing))))
        named = route_in_words(page, *(head or (opening, run.start)))
        if len(self.waiting) > 1:
            return BOTH if is_for_both else self._among_both(place, named, head is not None)
        if named and self._is_labelled(run, named, opening):
            return (named,)
        if self.waiting:
            return BOTH if is_for_both and not self.ever_answered else (self.waiting[0],)
        if is_for_both or page.in_sentence(vocabulary.EITHER_WAY, run.end):
            return BOTH
        return self._without_working(place, named) if run.is_whole or self.is_redoing else ()

    def _is_labelled(self, run: Run, named: Topic, opening: int) -> bool:
        """The route's name stands right before the shares: "Shifted: ...", "the direct shares are ..."."""
        page, start = self.page, run.start
        if named not in self.ever_answered and route_in_words(page, max(start - 14, opening), start):
            return True
        is_titled = page.follows(vocabulary.THE_SHARES_ARE, start, reach=3) and route_in_words(page, start - 24, start)
        return bool(is_titled and not page.find(vocabulary.SAME_SHARES, page.clauses.start(start - 3) - 8, start))

    def _without_working(self, place: int, named: Topic | None) -> tuple[Topic, ...]:
        """No route is waiting for its shares."""
        page, run = self.page, self.runs[place]
        since = self.previous[0].end if self.previous else 0
        if not named and len(self.answered) < 2:
            named = route_in_words(page, max(since, run.start - 400, page.turns.start(run.start)), run.start)
        if named and (self.ever_answered or named == "direct" or not self._shifted_working_follows(place)):
            return (named,)
        if not self.ever_answered:
            return ("direct",)
        if page.find(vocabulary.FINAL_ANSWER, run.start - 60, run.start) or (self.is_redoing and not self.answered):
            return tuple(topic for topic in BOTH if topic in self.ever_answered)
        is_next_output = self.previous and "shifted" not in self.ever_answered and run.start - since < 40
        return ("shifted",) if is_next_output and not self._shifted_working_follows(place) else ()

    def _among_both(self, place: int, named: Topic | None, is_column: bool) -> tuple[Topic, ...]:
        """Both routes have shown their working and neither its shares."""
        run = self.runs[place]
        following = next((other for other in self.runs[place + 1 :] if other.row.role != "total"), None)
        twin = following if following and following.row is run.row and len(following.members) > 1 else None
        if named and (is_column or twin):
            return (named,)
        if twin and twin.start - run.end < _STRAY_REACH and not self._restates(twin, run):
            return (self.waiting[0],)
        weights_beside = sum(other.row.role == "weight" and other.end > run.start for other in self.runs[:place])
        return BOTH if is_column and weights_beside > 1 else (self.waiting[-1],)

    def _shifted_working_follows(self, place: int) -> bool:
        later = self.runs[place + 1 :]
        return any(other.row is self.runs[place].row for other in later) and any(
            other.row.topic == "shifted" for other in later
        )
