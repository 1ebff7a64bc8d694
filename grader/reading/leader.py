"""Read the share that a passage predicts for the leader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.figures import Mention
from grader.reading.options import Options
from grader.reading.page import Page

_RANGE_LINK = re.compile(r"\s*(?:-|to|and|or)\s*")
_ODDS = re.compile(r"[ -]to[ -]|\s*:\s*")
_DECADE = re.compile(rf"\b(?:(\d)0'?s|(\d)0-something|({'|'.join(vocabulary.DECADES)}))\b")


class Guess(NamedTuple):
    share: float | None
    start: int
    end: int


def read_leader_share(options: Options, start: int, end: int) -> Guess | None:
    """A figure outranks odds, odds outrank words, and words outrank vagueness."""
    page = options.page
    figures, odds = [], []
    for guess, is_odds in _figures(options, start, end):
        if guess.share is not None and _is_asserted(page, guess):
            (odds if is_odds else figures).append(guess)
    figures += _decades(page, start, end)
    plausible = 1 / len(options.given) - 0.04
    for guesses in (figures, odds, list(_in_words(page, start, end))):
        leading = [
            guess
            for guess in guesses
            if guess.share and plausible <= guess.share <= 1 and not _is_for_others(page, guess)
        ]
        if leading:
            return _settled_on(page, leading)
    for guess in figures:
        if (
            guess.share
            and page.find(vocabulary.THE_REST, *page.sentences.around(guess.start))
            and page.in_sentence(vocabulary.TOGETHER, guess.start)
        ):
            return guess._replace(share=1 - guess.share)
        if page.find(vocabulary.LEADER, page.clauses.around(guess.start)[0], guess.start):
            return guess
    vague = page.find(vocabulary.VAGUE_SHARE, start, end)
    return Guess(None, *vague[0]) if vague else None


def _settled_on(page: Page, guesses: list[Guess]) -> Guess:
    """The highest figure of the last sentence that commits to one: lower ones are bounds, or for the runner-up."""
    guesses.sort(key=lambda guess: guess.start)
    cues = vocabulary.EXPECTATION, vocabulary.LEADER, vocabulary.LIKELIHOOD
    committed = [guess for guess in guesses if any(page.in_sentence(cue, guess.start) for cue in cues)] or guesses
    sentence = page.sentences.number(committed[-1].start)
    last = [guess for guess in committed if page.sentences.number(guess.start) == sentence]
    if len(committed) > len(last) and not page.in_sentence(vocabulary.EXPECTATION, last[0].start):
        last = committed
    return max(last, key=lambda guess: (guess.share != 1, guess.share or 0))


def _is_asserted(page: Page, guess: Guess) -> bool:
    is_a_floor = page.find(vocabulary.BELOW, guess.start - 12, guess.start)
    return not ((page.is_negated(guess.start, reach=50) and not is_a_floor) or page.is_example(guess.start))


def _is_for_others(page: Page, guess: Guess) -> bool:
    start, end = page.clauses.around(guess.start)
    if page.find(vocabulary.SEVERAL_OPTIONS, start, end):
        return True
    rest = max(
        page.last(vocabulary.THE_REST, start, guess.start), page.last(vocabulary.MIDDLE_PLACE, start, guess.start)
    )
    return ((guess.share or 0) < 0.5 and rest > page.last(vocabulary.FIRST_PLACE, start, guess.start) + 12) or bool(
        page.find(vocabulary.OF_THE_REST, guess.end, guess.end + 3)
    )


def _figures(options: Options, start: int, end: int) -> Iterator[tuple[Guess, bool]]:
    page, mentions = options.page, options.mentions_in(start, end)
    skip = False
    for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
        if skip:
            skip = False
            continue
        paired = _pair(page, mention, following) if following else None
        if paired:
            skip = True
            yield paired
        elif (share := _alone(options, mention)) is not None:
            yield Guess(share, mention.start, mention.end), False


def _pair(page: Page, first: Mention, second: Mention) -> tuple[Guess, bool] | None:
    """A range, a count out of a hundred, or odds."""
    low, high = float(first.number.value), float(second.number.value)
    between = page.text[first.end : second.start].replace("\x1f", "")
    if low <= 0 or high <= 0 or len(between) > 30:
        return None
    if _RANGE_LINK.fullmatch(between) and (second.number.is_percent or (high <= 1 and "." in first.number.written)):
        low = low / 100 if second.number.is_percent and not first.number.is_percent else low
        if high / 2 <= low < high:
            return Guess((low + high) / 2, first.start, second.end), False
    if first.number.is_percent or second.number.is_percent:
        return None
    if _ODDS.fullmatch(between) and high == 1 and low > 1:
        return Guess(low / (low + 1), first.start, second.end), True
    return None


def _alone(options: Options, mention: Mention) -> float | None:
    number, page = mention.number, options.page
    if mention.form in ("exponent", "power", "word", "top", "bottom", "addend") or number.value <= 0:
        return None
    if number.digits > 3 or (number.value == 1 and not page.find(vocabulary.NEARLY, mention.start - 16, mention.start)):
        return None
    if number.is_percent and "but" in (before := page.words(mention.start - 22, mention.start)) and "all" in before:
        return 1 - float(number.value)
    if page.words(mention.end, mention.end + 8)[:1] in (["cents"], ["pence"]):
        return float(number.value) / 100
    if (
        number.is_percent
        or ("/" in number.written and number.value not in options.given)
        or (
            number.value < 1
            and number.value not in options.given
            and not page.is_in(vocabulary.SIZE_OF_A_GAP, mention.start)
        )
    ):
        return float(number.value)
    is_bare_percentage = 50 <= number.value < 100 and page.words(mention.start - 10, mention.start)[-1:] in (
        ["say"],
        ["it"],
        ["maybe"],
    )
    return float(number.value) / 100 if is_bare_percentage else None


def _decades(page: Page, start: int, end: int) -> Iterator[Guess]:
    """The high nineties."""
    for match in _DECADE.finditer(page.text, start, end):
        tens = int(match[1] or match[2] or vocabulary.DECADES.index(match[3]) + 1)
        units = [
            unit for unit, cue in vocabulary.PART_OF_DECADE.items() if page.find(cue, match.start() - 16, match.start())
        ] or [5]
        yield Guess((10 * tens + sum(units) / len(units)) / 100, *match.span())


def _in_words(page: Page, start: int, end: int) -> Iterator[Guess]:
    for share, cue in vocabulary.SHARE_IN_WORDS.items():
        for found in page.find(cue, start, end):
            is_half_a_point = page.words(found[1], found[1] + 9)[-1:] in (["point"], ["unit"]) or page.words(
                found[0] - 4, found[0]
            )[-1:] in (["the"], ["a"])
            if not (page.is_negated(found[0]) or (share == 0.5 and is_half_a_point)):
                yield Guess(share, *found)
