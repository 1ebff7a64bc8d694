"""A run folder. `run.json` holds the plan and the batch ids; `replies.jsonl` is only ever appended to."""

import os
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError

from grader.catalog import load_rubric
from grader.claude.conversation import Conversation, Turn
from grader.claude.reply import Reply
from grader.errors import GraderError
from grader.evaluation.plan import Params, Plan, Sample
from grader.model import Model, describe_invalid
from grader.rubric import Rubric

MANIFEST = "run.json"
REPLIES = "replies.jsonl"


class Batch(Model):
    id: str | None = None
    """None from just before it is submitted until the API's answer is stored."""
    requests: int
    submitted_at: datetime
    collected: bool = False


class Manifest(Model):
    version: Literal[1] = 1
    token: str = Field(default_factory=lambda: secrets.token_hex(6))
    """Marks this run's requests in a batch."""
    plan: Plan
    batches: tuple[Batch, ...] = ()

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.is_file():
            raise GraderError(f"{folder} holds no run: it has no {MANIFEST}. To start one, add --model.")
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise GraderError(f"{path} is damaged, or from a newer grader: {describe_invalid(error)}") from None


class Entry(Model):
    """One line of the replies: a turn, or why there is none."""

    version: Literal[1] = 1
    model: str
    number: int
    earlier_turns: int
    params: Params
    turn: Turn | None = None
    error: str | None = None


def restore(sample: Sample, lines: list[bytes], plan: Plan, rubric: Rubric) -> Conversation:
    """A sample's conversation so far, from its lines of the replies."""
    entries = [Entry.model_validate_json(line) for line in lines]
    params = entries[0].params if entries else plan.params_of(sample, rubric)
    return Conversation(
        model=sample.model,
        rubric=rubric if params == rubric.params else load_rubric(rubric, params),
        asking=plan.asking,
        id=sample.id,
        turns=[entry.turn for entry in entries if entry.turn],
        error=entries[-1].error if entries else None,
    )


class Run:
    """Holds in memory only where each sample's lines are."""

    def __init__(self, folder: Path, manifest: Manifest, rubric: Rubric) -> None:
        self.folder, self.manifest, self.rubric = folder, manifest, rubric
        self.turns: Counter[Sample] = Counter()
        self.damaged_lines = 0
        self._replies = folder / REPLIES
        self._offsets: defaultdict[Sample, list[int]] = defaultdict(list)
        self._finished: set[Sample] = set()
        self._is_torn = False
        if self._replies.exists():
            self._read_replies()

    @property
    def plan(self) -> Plan:
        return self.manifest.plan

    @property
    def answered_models(self) -> set[str]:
        return {sample.model for sample in self.turns}

    @property
    def open_batches(self) -> list[Batch]:
        return [batch for batch in self.manifest.batches if not batch.collected]

    def outstanding(self) -> list[Sample]:
        """The samples that have a message due."""
        return [sample for sample in self.plan.each_sample() if sample not in self._finished]

    def lines(self, sample: Sample) -> list[bytes]:
        lines = []
        for offset in self._offsets.get(sample, ()):
            with self._replies.open("rb") as file:
                file.seek(offset)
                lines.append(file.readline())
        return lines

    def conversation(self, sample: Sample) -> Conversation:
        return restore(sample, self.lines(sample), self.plan, self.rubric)

    def record(
        self, sample: Sample, conversation: Conversation, answer: Reply | str, seconds: float | None = None
    ) -> None:
        """Store the reply to the message that was due, or why it has none."""
        entry = Entry(
            version=1, **sample._asdict(), earlier_turns=self.turns[sample], params=conversation.rubric.params
        )
        outcome = {"turn": conversation.add(answer, seconds)} if isinstance(answer, Reply) else {"error": answer}
        entry = entry.model_copy(update=outcome)
        try:
            self._note(entry, self._append(entry.model_dump_json(exclude_unset=True).encode()))
        except OSError as error:
            raise GraderError(
                f"{self._replies} cannot be written: {error.strerror}. Once it can, the same command resumes."
            ) from None

    def _append(self, line: bytes) -> int:
        """The line's offset."""
        with self._replies.open("ab") as file:
            if self._is_torn:
                file.write(b"\n")
            offset = file.tell()
            self._is_torn = True  # Until the write is known to be whole: the disk may be full.
            file.write(line + b"\n")
        self._is_torn = False
        return offset

    def save(self, **changes: object) -> None:
        """Change the manifest, and replace its file in one step."""
        self.manifest = self.manifest.model_copy(update=changes)
        draft = self.folder / f"{MANIFEST}.tmp"
        with draft.open("w", encoding="utf-8") as file:
            file.write(self.manifest.model_dump_json(indent=2) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.folder / MANIFEST)

    def _read_replies(self) -> None:
        offset = 0
        with self._replies.open("rb") as file:
            for line in file:
                try:
                    self._note(Entry.model_validate_json(line), offset)
                except ValidationError:
                    self.damaged_lines += bool(line.strip())
                offset += len(line)
                self._is_torn = not line.endswith(b"\n")

    def _note(self, entry: Entry, offset: int) -> None:
        sample = Sample(entry.model, entry.number)
        if entry.earlier_turns != self.turns[sample]:  # It follows a turn whose line is damaged.
            return
        self._offsets[sample].append(offset)
        if entry.turn:
            self.turns[sample] += 1
            if not entry.turn.follow_up:
                self._finished.add(sample)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep a second command from buying the same samples. The lock ends with the process, however that ends."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise GraderError(f"{folder} is in use by another `grader eval`. Wait for it, or stop it.") from None
    with lock:
        yield
