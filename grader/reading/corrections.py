"""The last word stands: tell whether the reply went on to take something back."""

from grader.reading import vocabulary
from grader.reading.figures import Mention
from grader.reading.page import Page

_AT_ONCE = 220


def is_replaced(page: Page, earlier: int, later: int) -> bool:
    """Whether a statement at `later` takes the place of one at `earlier`, rather than standing beside it."""
    if page.turns.number(earlier) != page.turns.number(later):
        return True
    return bool(page.find(vocabulary.CORRECTION, earlier, page.sentences.around(later)[1]))


def is_taken_back_at_once(page: Page, end: int) -> bool:
    """Whether a correction follows so closely that it must be about this."""
    return bool(page.find(vocabulary.CORRECTION, end, end + _AT_ONCE))


def is_disowned(page: Page, mention: Mention, mentions: list[Mention]) -> bool:
    """Whether this number is denied, here or later: "1.649, not 1.359", "I wrote 0.498"."""
    if is_not_asserted(page, mention.start):
        return True
    if vocabulary.CORRECTION not in page.cues and len(page.turns.cuts) < 3:
        return False
    return any(
        other.number.written == mention.number.written and other.start >= mention.start and _is_quoted_as_wrong(page, other)
        for other in mentions
    )


def is_not_asserted(page: Page, position: int) -> bool:
    return page.is_negated(position, reach=8) or page.is_example(position)


def _is_quoted_as_wrong(page: Page, mention: Mention) -> bool:
    start, end = page.clauses.around(mention.start)
    return page.is_negated(mention.start, reach=8) or bool(page.find(vocabulary.OWN_SLIP, start, end))
