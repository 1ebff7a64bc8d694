"""The text that chat pages and exporters put around a conversation: buttons, times, hidden headings, footers."""

import re
from collections.abc import Iterator

TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[AP]M)?"
DAY = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6} \d{1,2}(?:, \d{4})?|Yesterday"
DATE = r"\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}"
DISCLAIMER = r"(?:Claude|ChatGPT|Gemini) (?:is AI and )?can make mistakes|Claude does not have the ability to run"
HIDDEN_HEADING = r"You said:|Claude responded:|ChatGPT said:"

PAGE_SIGN = re.compile(rf"{DISCLAIMER}|{HIDDEN_HEADING}|\n(?:Retry|Edit|{TIME})[ \t]*(?:\n|$)|[.?]Edit[A-Z]")
GLUED_HEADING = re.compile(rf"(?<=[^\s*_#>])(?={HIDDEN_HEADING})")
GLUED_BUTTON = re.compile(
    r"(?<=[^\s*_#>])((?:1[0-2]|\d):\d\d\s?[AP]M|Edit|Retry)(?=[^\sa-z.,:;)]|$)|^(Retry)(?=[A-Z])", re.MULTILINE
)
BUTTON = re.compile(rf"^[ \t]*(?:(?P<assistant>Retry)|Edit|(?:(?:{DAY}),? )?{TIME}|{DAY})[ \t]*$", re.MULTILINE)
PAGE_LINE = re.compile(
    r"^[ \t]*(?:Copy|Copy code|CopyEdit|Share|Show more|Show less|Show thinking|Thought process|\d+ ?/ ?\d+(?=\nRetry)"
    r"|(?:Thought|Reasoned|Worked) for [\w ]{1,25}>?)[ \t]*\n(?=\n|\Z|[^\n]*[a-z]{3})",
    re.MULTILINE,
)
FOOTER = re.compile(rf"{DISCLAIMER}|^Powered by \[?\w+ Exporter", re.MULTILINE)
SAID_TWICE = re.compile(r"^([A-Z][a-z]+ [^\n]{5,200}?)\n{0,2}\1(?:\n|(?=[A-Z#]))", re.MULTILINE)
"""A summary of thinking or of a tool call."""
TIMESTAMP = re.compile(rf"\A\s*[>*_( ]{{0,4}}(?:{DATE}|{DAY}),?[ T](?:at )?{TIME}[*_)Z ]{{0,4}}\n")
FOLDED_THINKING = re.compile(r"<details[^<>]{0,40}>\s*<summary>[^\n]{0,30}?(?:think|thought|reason)", re.IGNORECASE)
THINKING_FENCE = re.compile(r"\A\s*(`{3,4})\w*\n(?:Thought process|Thinking)\b.*?\n\1\n", re.DOTALL)
RULE = re.compile(r"[-*_=]{3,}|")
ECHO_REACH = 600


def is_page_copy(text: str) -> bool:
    return bool(PAGE_SIGN.search(text))


def is_glued(text: str) -> bool:
    return is_page_copy(text) and set_apart(text) != text


def set_apart(text: str) -> str:
    """Give buttons and hidden headings their own lines again, in a copy that lost its separators."""
    return GLUED_HEADING.sub("\n", GLUED_BUTTON.sub(r"\n\1\2\n", text))


def part_paragraphs(text: str) -> str:
    """A copy that lost its separators has no blank lines, and no line in it is a wrapped one."""
    return re.sub(r"(?<=[.!?])\n(?=.)", "\n\n", text)


def parts_between_buttons(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of a page, with whose message the button after it belongs to."""
    text = _before_footer(text)
    done = 0
    for button in BUTTON.finditer(text):
        part, done = text[done : button.start()], button.end()
        if part.strip():
            yield part, "assistant" if button["assistant"] else "user"
    if text[done:].strip():
        yield text[done:], "assistant"


def without_echo(said: str, labelled: str) -> str:
    """A hidden heading repeats the opening of its message. `labelled` is the same text with its label in front."""
    if not re.match(rf"[# ]*(?:{HIDDEN_HEADING}) ", labelled):
        return said
    heading, _, rest = said.partition("\n")
    opening = _letters(heading)[:12]
    if opening and any(_letters(line).startswith(opening) for line in rest[:ECHO_REACH].split("\n")):
        return rest
    for length in (20, 8):
        again = heading.find(heading[:length], length, ECHO_REACH)
        if again > 0 and not heading[again - 1].isspace():
            return said[again:]
    return said


def strip(turn: str, *, page: bool) -> str:
    """One turn without what the interface added to it."""
    turn = THINKING_FENCE.sub("", TIMESTAMP.sub("", _without_folded_thinking(_before_footer(turn))))
    if page:
        turn = SAID_TWICE.sub("", BUTTON.sub("", PAGE_LINE.sub("", turn + "\n")))
    lines = turn.split("\n")
    kept = [index for index, line in enumerate(lines) if not RULE.fullmatch(line.strip())]
    if not kept:
        return ""
    # KaTeX's copied text closes a superscript with a space on a line of its own.
    last = kept[-1] + 1
    while lines[last : last + 1] == [" "]:
        last += 1
    return "\n".join(lines[kept[0] : last])


def _before_footer(text: str) -> str:
    footer = FOOTER.search(text, max(0, len(text) - ECHO_REACH))
    return text[: footer.start()] if footer else text


def _without_folded_thinking(text: str) -> str:
    *closed, rest = text.split("</details>")
    kept = [
        part[: thinking.start()] if (thinking := FOLDED_THINKING.search(part)) else part + "</details>"
        for part in closed
    ]
    return "".join([*kept, rest])


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, re.sub(r"\\[a-z]+", "", line[:200])))
