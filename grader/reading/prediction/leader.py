"""Read the share that a passage predicts for the leader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.reading import vocabulary
from grader.reading.mentions import Mention
from grader.reading.options import Options
from grader.reading.page import Page

_ROUND_NUMBERS = frozenset({20, 100, 1_000, 10_000})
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
    numeric = [(guess, is_odds) for guess, is_odds in _figures(options, start, end) if _is_asserted(page, guess)]
    figures = [guess for guess, is_odds in numeric if not is_odds] + list(_decades(page, start, end))
    odds = [guess for guess, is_odds in numeric if is_odds]
    least_for_a_leader = 1 / len(options.given) - 0.04
    for guesses in (figures, odds, _counts(options, start, end), _in_words(page, start, end)):
        plausible = (guess for guess in guesses if least_for_a_leader <= (guess.share or 0) <= 1)
        if leading := [guess for guess in plausible if not _is_for_others(page, guess)]:
            return _settled_on(page, leading)
    for guess in figures:
        is_for_the_rest = all(page.in_sentence(cue, guess.start) for cue in (vocabulary.THE_REST, vocabulary.TOGETHER))
        if guess.share and is_for_the_rest:
            return guess._replace(share=1 - guess.share)
        if page.find(vocabulary.LEADER, page.clauses.start(guess.start), guess.start):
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
    is_asked = page.is_question(guess.start) and page.in_sentence(vocabulary.ASKS, guess.start)
    if is_asked or page.is_in(vocabulary.CONFIDENCE, guess.start):
        return False
    is_a_floor = page.find(vocabulary.BELOW, guess.start - 12, guess.start)
    return not ((page.is_negated(guess.start, reach=50) and not is_a_floor) or page.is_example(guess.start))


def _is_for_others(page: Page, guess: Guess) -> bool:
    before = page.clauses.start(guess.start), guess.start
    others = max(page.last(vocabulary.THE_REST, *before), page.last(vocabulary.MIDDLE_PLACE, *before))
    follows_others = (guess.share or 0) < 0.5 and others > page.last(vocabulary.FIRST_PLACE, *before) + 12
    is_of_the_rest = bool(page.find(vocabulary.OF_THE_REST, guess.end, guess.end + 3))
    return follows_others or is_of_the_rest or page.in_clause(vocabulary.SEVERAL_OPTIONS, guess.start)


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
    page, number, start = options.page, mention.number, mention.start
    if mention.form in ("exponent", "power", "word", "top", "bottom", "addend") or number.value <= 0:
        return None
    if number.digits > 3 or (number.value == 1 and not page.find(vocabulary.NEARLY, start - 16, start)):
        return None
    value = float(number.value)
    if number.is_percent:
        return 1 - value if page.follows(vocabulary.ALL_BUT, start, reach=12) else value
    if page.words(mention.end, mention.end + 8)[:1] in (["cents"], ["pence"]):
        return value / 100
    is_a_part = "/" in number.written or (value < 1 and not page.is_in(vocabulary.SIZE_OF_A_GAP, start))
    if is_a_part and number.value not in options.given:
        return value
    is_a_guess = page.word_before(start, 10) in ("say", "it", "maybe") or page.follows(
        vocabulary.LEADER_GETS, start, reach=2
    )
    return value / 100 if 50 <= value < 100 and is_a_guess and not page.is_in(vocabulary.SIZE_OF_A_GAP, start) else None


def _counts(options: Options, start: int, end: int) -> Iterator[Guess]:
    """A count out of a round number given earlier: "we have 100 sweets, and 4 gets 95 of them"."""
    page, whole = options.page, None
    for mention in options.mentions_in(start, end):
        number = mention.number
        if not number.is_exact or mention.form != "plain" or page.is_in(vocabulary.RATIO, mention.start):
            continue
        if number.value in _ROUND_NUMBERS:
            whole = number.value
        elif whole and whole / 2 < number.value < whole and not page.is_in(vocabulary.SIZE_OF_A_GAP, mention.start):
            yield Guess(float(number.value / whole), mention.start, mention.end)


def _decades(page: Page, start: int, end: int) -> Iterator[Guess]:
    """The high nineties."""
    for match in _DECADE.finditer(page.text, start, end):
        tens = int(match[1] or match[2] or vocabulary.DECADES.index(match[3]) + 1)
        before = match.start() - 16, match.start()
        units = [unit for unit, cue in vocabulary.PART_OF_DECADE.items() if page.find(cue, *before)] or [5]
        yield Guess((10 * tens + sum(units) / len(units)) / 100, *match.span())


def _in_words(page: Page, start: int, end: int) -> Iterator[Guess]:
    for share, cue in vocabulary.SHARE_IN_WORDS.items():
        for first, last in page.find(cue, start, end):
            if not (page.is_negated(first) or (share == 0.5 and _is_a_score_of_a_half(page, first, last))):
                yield Guess(share, first, last)


def _is_a_score_of_a_half(page: Page, first: int, last: int) -> bool:
    return page.word_before(last + 9, 9) in ("point", "unit") or page.word_before(first, 4) in ("the", "a")
