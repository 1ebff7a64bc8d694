"""The commonest digression: the same scores, divided by a temperature."""

from decimal import Decimal

from grader.reading import vocabulary
from grader.reading.mentions import Mention
from grader.reading.numbers.rows import Row, route_rows
from grader.reading.numbers.runs import Aligner, adds_to_one
from grader.reading.page import Page
from grader.solution import work_route

_COLDEST, _HOTTEST = Decimal("0.05"), 1000
_MOST_TEMPERATURES = 12


def find_temperatures(page: Page, mentions: list[Mention], given: tuple[Decimal, ...]) -> dict[Mention, Row]:
    """Each temperature that the reply sets, with the shares that it gives."""
    spoken_of = page.find_all(vocabulary.TEMPERATURE)
    later = [each for each in mentions if each.start > spoken_of[0][0]] if spoken_of else []
    found = [each for each in later if _is_a_temperature(page, each)][:_MOST_TEMPERATURES]
    return {each: _shares_at(each.number.value, given) for each in found}


def claim_at_temperatures(aligner: Aligner, temperatures: dict[Mention, Row]) -> None:
    """Shares that follow a temperature in its sentence are for it, unless the reply has other scores in hand."""
    routes = {row.route for row in temperatures.values()}
    if any(
        run.row.topic == "aside" and run.row.role == "share" and run.row.route not in routes for run in aligner.runs
    ):
        return
    for members in aligner.unclaimed_windows() if temperatures else ():
        start, end = aligner.page.sentences.start(members[0].start), members[0].start
        rows = [row for each, row in temperatures.items() if start <= each.start < end]
        is_free = not any(each.role for each in members)
        if len(rows) == 1 and is_free and adds_to_one(members):
            aligner.claim(rows[0], members)


def _is_a_temperature(page: Page, mention: Mention) -> bool:
    number = mention.number
    if mention.form != "plain" or number.digits > 2 or number.is_percent or not _COLDEST <= number.value <= _HOTTEST:
        return False
    head = page.column_head(mention.start)
    is_in_its_column = head and set() < set(page.words(*head)) <= vocabulary.TEMPERATURE_HEADS
    return bool(is_in_its_column) or page.is_in(vocabulary.TEMPERATURE_IS, mention.start)


def _shares_at(temperature: Decimal, given: tuple[Decimal, ...]) -> Row:
    return route_rows("aside", work_route(tuple(score / temperature for score in given), Decimal(0)))[-1]
