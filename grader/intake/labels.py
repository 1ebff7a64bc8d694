"""Speaker labels, as people and exporters write them: `Me:`, `## 🤖 Claude`, `**ChatGPT said:**`, `[user]`."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass

from grader.intake.markdown import verbatim_spans

MODELS = r"claude|chat ?gpt|gpt|gemini|copilot|deepseek|grok|assistant|ai|bot|llm"
MODEL_VERSION = r"(?:[ -](?:code|ai|assistant|sonnet|opus|haiku|pro|flash|v?\d[\d.]{0,4}o?)){0,4}"
ORDINAL = r"(?:(?:my|the|first|second|third|final|original|follow[- ]?up) ){0,2}"
SPEAKERS = {
    "user": r"you(?: said)?|(?:user|human|me|student)(?: (?:said|asked|prompt))?|i (?:said|asked|wrote)(?: claude)?",
    "assistant": rf"(?:{MODELS}){MODEL_VERSION}(?: (?:said|responded|replied|answered|wrote))?"
    rf"|(?:{MODELS}|model)(?:['’]s)? {ORDINAL}(?:reply|response|answer|output)"
    rf"|(?:reply|response|answer|output) from (?:{MODELS})",
    "system": r"system(?: prompt)?",
    # The rest are also headings inside replies, so it takes their surroundings to make them labels.
    "question": rf"{ORDINAL}(?:prompt|question|input|follow[- ]?up|q)(?: (?:i )?(?:used|sent))?",
    "answer": rf"{ORDINAL}(?:response|reply|answer|output|model|a)",
    "note": r"(?:my|student(?:['’]s)?) (?:own )?(?:notes?|comments?|reflections?|takeaways?)|reflection",
}
NAMES = "|".join(f"(?P<{kind}>{names})" for kind, names in SPEAKERS.items())
LABEL = re.compile(
    rf"""^[ ]{{0,3}} (?P<decoration>[^\w\n|`"“$(]{{0,12}})
    (?:\[?\d[\d:/., -]{{3,20}}(?:[AP]M)?\]?[ ])?            # a time in front
    (?-x:{NAMES}) (?:[ ]\#?\d{{1,2}})?
    [*_]{{0,2}} (?:[ ]?\([^()\n]{{1,60}}\) | [ ][-–—·][ ]\d[\d:/., -]{{3,20}}(?:[AP]M)?)?   # a model or a time behind
    (?: [*_\]]{{0,3}}[ ]?(?P<colon>[:：])(?:[*_]{{1,2}}(?=\s|$))?[ \t]* | [^\w\n.,?!|]{{0,12}}$ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class Label:
    kind: str
    """A key of SPEAKERS."""
    start: int
    end: int
    style: str
    """What stands before the name, such as `##`. One transcript's labels are written alike."""
    has_colon: bool

    @property
    def is_heading(self) -> bool:
        return self.style.startswith("#")


def find_labels(text: str) -> Iterator[Label]:
    """Everything that looks like a label, outside code and thinking."""
    matches = list(LABEL.finditer(text))
    edges = [edge for span in verbatim_spans(text) for edge in span] if matches else []
    for match in matches:
        if bisect(edges, match.start()) % 2 == 0:
            kind = next(kind for kind in SPEAKERS if match[kind])
            style = "".join(filter(str.isascii, match["decoration"])).replace(" ", "")
            yield Label(kind, match.start(), match.end(), style, bool(match["colon"]))
