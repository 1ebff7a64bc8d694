"""The last word stands: tell whether the reply went on to take something back."""

from grader.reading import vocabulary
from grader.reading.mentions import Mention
from grader.reading.page import Page

_AT_ONCE = 220


def is_replaced(page: Page, earlier: int, later: int) -> bool:
    """Whether a statement at `later` takes the place of one at `earlier`, rather than standing beside it."""
    if not page.turns.together(earlier, later):
        return True
    return bool(page.find(vocabulary.CORRECTION, earlier, page.sentences.end(later)))


def is_taken_back_at_once(page: Page, end: int) -> bool:
    """Whether a correction follows so closely that it must be about this."""
    return bool(page.find(vocabulary.CORRECTION, end, end + _AT_ONCE))


def may_correct_itself(page: Page) -> bool:
    return vocabulary.CORRECTION in page.cues or len(page.turns.cuts) > 2


def is_not_asserted(page: Page, position: int) -> bool:
    return page.is_negated(position, reach=8) or page.is_example(position)


def find_disowned(page: Page, mentions: list[Mention], placed: set[Mention]) -> set[Mention]:
    """The numbers that are denied, where they stand or later: "1.649, not 1.359", "I wrote 0.498".

    A `placed` number has a slot, and the same digits may be denied of another: only a new value there replaces it.
    """
    disowned = {mention for mention in mentions if is_not_asserted(page, mention.start)}
    denied_later = set()
    for mention in reversed(mentions) if may_correct_itself(page) else ():
        if page.is_negated(mention.start, reach=8) or page.in_clause(vocabulary.OWN_SLIP, mention.start):
            denied_later.add(mention.number.written)
        if mention.number.written in denied_later and mention not in placed:
            disowned.add(mention)
    return disowned
