"""Find the rubric's own messages, the prompt and the follow-up, in text that does not say who wrote what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from grader.rubric import PLACEHOLDER, Rubric

WORD = re.compile(r"[^\W\d_]+")
PHRASE_WORDS = 3
ENOUGH_PHRASES = 0.6
"""The share of the prompt's phrases that a copy must have. Retyping and other scores cost a few."""
SLACK_CHARACTERS = 50
"""How much may be added between two phrases. A reply that quotes and answers the prompt in parts adds more."""
AFTERTHOUGHT = re.compile(r"[^\w\s]*(?:[ \t][^\n]{0,200}$)?", re.MULTILINE)
"""The punctuation that ends the prompt, and a few words typed after it on the same line."""

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Place:
    start: int
    end: int


def asks(text: str, rubric: Rubric) -> bool:
    """Whether the text holds the prompt, with any scores."""
    return bool(find_prompts(text, rubric))


def find_prompts(text: str, rubric: Rubric) -> list[Place]:
    wanted = _prompt_phrases(rubric.prompt_template)
    enough = ENOUGH_PHRASES * len(wanted)
    if not wanted or len(wanted.keys() & _phrases(WORD.findall(text.lower()))) < enough:
        return []
    return [
        Place(run[0].start, _end_of_message(text, run[-1].end)) for run in _runs(text, wanted) if len(run) >= enough
    ]


def find_follow_ups(text: str, rubric: Rubric) -> list[Place]:
    """The follow-up is pasted, not retyped: its opening, then any of the lines that say what to redo."""
    opening, _, closing = rubric.follow_up_template.partition("{redo}")
    if len(WORD.findall(opening)) < PHRASE_WORDS:
        return []
    first = _wording(opening)
    if not re.search(first, text):
        return []
    lines = [closing, *(criterion.redo or criterion.title for criterion in rubric.criteria)]
    rest = "|".join(filter(None, map(_wording, lines)))
    pattern = re.compile(rf"{first}(?:\W{{1,20}}(?:{rest}))*[^\w\s]*")
    return [Place(*match.span()) for match in pattern.finditer(text)]


def _wording(template: str) -> str:
    return r"[\W\d_]{1,80}".join(WORD.findall(PLACEHOLDER.sub(" ", template)))


def _phrases(words: list[str]) -> Iterator[Phrase]:
    return zip(*(words[skip:] for skip in range(PHRASE_WORDS)), strict=False)


def _placed_phrases(text: str) -> Iterator[tuple[Phrase, Place]]:
    words = list(WORD.finditer(text))
    for index, phrase in enumerate(_phrases([word[0].lower() for word in words])):
        yield phrase, Place(words[index].start(), words[index + PHRASE_WORDS - 1].end())


@lru_cache
def _prompt_phrases(template: str) -> dict[Phrase, Place]:
    """Each phrase with its first place in the prompt."""
    blanked = PLACEHOLDER.sub(lambda match: " " * len(match[0]), template)
    return dict(reversed(list(_placed_phrases(blanked))))


def _runs(text: str, wanted: dict[Phrase, Place]) -> Iterator[list[Place]]:
    """Stretches of the text that have the prompt's phrases in the prompt's order and about as close together."""
    run: list[Place] = []
    reached = 0
    for phrase, place in _placed_phrases(text):
        if phrase not in wanted:
            continue
        advance = wanted[phrase].start - reached
        if run and advance <= 0 and wanted[phrase].start > SLACK_CHARACTERS:
            continue
        if run and (advance <= 0 or place.start - run[-1].start > advance + SLACK_CHARACTERS):
            yield run
            run = []
        run.append(place)
        reached = wanted[phrase].start
    yield run


def _end_of_message(text: str, last_word: int) -> int:
    afterthought = AFTERTHOUGHT.match(text, last_word)
    return afterthought.end() if afterthought else last_word
