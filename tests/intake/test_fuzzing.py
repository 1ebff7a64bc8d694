"""Whatever arrives is read or refused. FUZZ_ROUNDS=5000 makes a longer search."""

import json
import os
import random
import re
import zipfile
from contextlib import suppress

import pytest

from grader.errors import UnreadableError
from tests.conftest import FIXTURES
from tests.intake.builders import pdf_file, pdf_text, read, zip_of

SUBMISSIONS = FIXTURES / "submissions"
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "25"))
SPLINTERS = [
    "\n",
    " ",
    "\n ",
    " \n",
    "\n\u200b\n ",
    "\n\u200b\n  \n=",
    "\t",
    "$",
    "```\n",
    "(",
    ")",
    "{",
    "\\",
    "\nMe: ",
    "\nEdit\n",
]
ODD_VALUES = [None, 0, True, "", "text", [], {}, [None], [[]], {"type": []}, "\ud800"]


def survives(source):
    with suppress(UnreadableError):
        transcript = read(source)
        assert any(message.role == "assistant" and message.content.strip() for message in transcript.messages)
        assert transcript.model_dump_json()


def shuffled(pieces, chance, extras):
    pieces = list(pieces)
    for _ in range(chance.randint(1, 12)):
        start = chance.randrange(len(pieces) + 1)
        replacement = chance.choice([[], [chance.choice(extras)], pieces[chance.randrange(len(pieces) + 1) :][:5]])
        pieces[start : start + chance.choice([0, 1, 3, 40])] = replacement
    return pieces


def with_odd_values(data, chance):
    if chance.random() < 0.04:
        return chance.choice(ODD_VALUES)
    if isinstance(data, dict):
        return {key: with_odd_values(value, chance) for key, value in data.items()}
    return [with_odd_values(value, chance) for value in data] if isinstance(data, list) else data


def samples(*patterns):
    return pytest.mark.parametrize(
        "path", sorted(path for pattern in patterns for path in SUBMISSIONS.glob(pattern)), ids=lambda path: path.name
    )


@pytest.fixture
def chance():
    return random.Random(0)


@samples("good*.txt", "good*.md", "good-canvas*", "notation*.html")
def test_mangled_text_is_read_or_refused(path, chance):
    pieces = re.findall(r"<[^<>]*>|\w+|\W", path.read_text(encoding="utf-8"))
    for _ in range(ROUNDS):
        survives("".join(shuffled(pieces, chance, SPLINTERS)))


def test_any_run_of_copied_stacks_is_read_or_refused(chance):
    for _ in range(20 * ROUNDS):
        survives("".join(chance.choices([*SPLINTERS[:6], "e", "4", "=", "∑", "e \n4\n "], k=chance.randint(1, 25))))


@samples("good*.json", "good*.jsonl", "good*.ipynb")
def test_json_of_the_wrong_shape_is_read_or_refused(path, chance):
    text = path.read_text(encoding="utf-8")
    data = list(map(json.loads, text.splitlines())) if path.suffix == ".jsonl" else json.loads(text)
    for _ in range(ROUNDS):
        survives(json.dumps(with_odd_values(data, chance)))


@samples("notation*.docx")
def test_a_word_file_with_renamed_parts_is_read_or_refused(path, chance):
    with zipfile.ZipFile(path) as archive:
        document = archive.read("word/document.xml").decode()
    tags = sorted(set(re.findall(r"<([wm]:\w+)", document)))
    for _ in range(ROUNDS):
        old, new = chance.sample(tags, 2)
        survives(zip_of({"word/document.xml": re.sub(rf"(?<=[</]){old}\b", new, document)}))


@samples("notation*.docx", "notation*.pdf")
def test_a_damaged_file_is_read_or_refused(path, chance):
    for _ in range(ROUNDS // 5):
        data = bytearray(path.read_bytes())
        for _ in range(chance.randint(1, 8)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        survives(bytes(data))


def test_glyphs_and_shapes_anywhere_on_a_page_are_read_or_refused(chance):
    def mark():
        x, y = chance.randint(50, 110), chance.randint(660, 700)
        words, font = chance.choice(["e", "^", "4.5", "=", " ", "a b"]), chance.choice(["Math", "Math", "Code", "Bold"])
        text = pdf_text(x, y, words, size=chance.choice([6, 8, 12]), font=font)
        root = f"{x} {y} m {x + 4} {y + 9} l {x + 8} {y + 14} l 9000 {y + 14} l 9000 {y + 13} l f "
        return chance.choice([text, text, text, f"{x} {y} {chance.randint(3, 20)} .5 re f ", root])

    for _ in range(2 * ROUNDS):
        survives(pdf_file(*("".join(mark() for _ in range(chance.randint(0, 30))) for _ in range(2))))
