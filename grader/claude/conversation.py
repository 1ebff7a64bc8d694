"""The exercise as a conversation: the prompt, then a follow-up for each reply that falls short.

Nothing here sends anything, so the same steps serve a streamed reply, live sampling and batches.
"""

from dataclasses import dataclass, field
from typing import Any

from grader.bulk import grade_safely
from grader.claude.reply import Reply
from grader.claude.result import Outcome, Result
from grader.claude.settings import Asking
from grader.intake.cases import Case
from grader.model import Model
from grader.report import Report
from grader.rubric import Rubric
from grader.transcript import Message, Transcript


class Turn(Model):
    sent: str | None
    """None for a reply from elsewhere whose prompt is not known."""
    reply: Reply
    seconds: float | None = None
    follow_up: str | None = None
    """What to send next. It is settled once, so that regrading never makes a finished run buy more."""


@dataclass
class Conversation:
    model: str
    rubric: Rubric
    asking: Asking = field(default_factory=Asking)
    id: str = ""
    turns: list[Turn] = field(default_factory=list)
    error: str | None = None
    """Why the message that is due has no reply."""

    @property
    def due(self) -> str | None:
        """The next message to send; None once the conversation is over."""
        return self.turns[-1].follow_up if self.turns else self.rubric.prompt

    def request(self) -> dict[str, Any]:
        """The parameters of the API call for the message that is due."""
        messages: list[dict[str, Any]] = []
        for turn in self.turns:
            # Replies go back unedited, thinking included: the API rejects anything else.
            messages += [{"role": "user", "content": turn.sent}, {"role": "assistant", "content": turn.reply.content}]
        messages.append({"role": "user", "content": self.due})
        request = {"model": self.model, "max_tokens": self.asking.max_tokens, "messages": messages}
        if self.asking.system:
            request["system"] = self.asking.system
        if self.asking.effort:
            request["output_config"] = {"effort": self.asking.effort}
        return request

    def add(self, reply: Reply, seconds: float | None = None) -> Turn:
        """Take the reply to the message that was due, and decide whether to send it back."""
        turn = Turn(sent=self.due, reply=reply, seconds=seconds and round(seconds, 3))
        if len(self.turns) < self.asking.follow_ups:
            turn = turn.model_copy(update={"follow_up": self._grade([*self.turns, turn]).follow_up})
        self.turns.append(turn)
        self.error = None
        return turn

    @property
    def transcript(self) -> Transcript:
        """The turns that can be graded: a saved cut-off would later pass for a whole reply."""
        return _transcript([turn for turn in self.turns if not turn.reply.problem])

    def result(self) -> Result:
        outcome: Outcome
        if self.due:
            outcome = "error" if self.error else "missing"
            final = self._incomplete(self.error or "No reply has been received yet.", self.turns)
        else:
            final, problem = self._grade(self.turns), self.turns[-1].reply.problem
            outcome = problem[0] if problem else "graded" if final.status == "graded" else "unusable"
        if not self.turns:
            return Result.of(final, outcome=outcome, received=False)
        first = self.turns[0]
        usages = [turn.reply.usage for turn in self.turns if turn.reply.usage]
        return Result.of(
            final,
            model=self.model,
            outcome=outcome,
            follow_ups=len(self.turns) - 1,
            first_try=self._grade([first]) if first.follow_up else None,
            thought=first.reply.thought,
            seconds=first.seconds,
            input_tokens=sum(usage.all_input_tokens for usage in usages) if usages else None,
            output_tokens=sum(usage.output_tokens or 0 for usage in usages) if usages else None,
        )

    def _grade(self, turns: list[Turn]) -> Report:
        if problem := turns[-1].reply.problem:
            return self._incomplete(problem[1], turns)
        transcript = _transcript(turns)
        # A case is taken to answer the rubric's scores; a bare reply may turn out to answer others.
        source = Case(id=self.id, model=self.model, messages=transcript.messages) if turns[0].sent else transcript
        return grade_safely(source, self.rubric, self.id)

    def _incomplete(self, message: str, turns: list[Turn]) -> Report:
        report = Report.ungraded("incomplete", message, id=self.id, model=self.model)
        return report.model_copy(update={"transcript": _transcript(turns)}) if turns else report


def _transcript(turns: list[Turn]) -> Transcript:
    said = (pair for turn in turns for pair in (("user", turn.sent), ("assistant", turn.reply.text)))
    return Transcript(messages=tuple(Message(role=role, content=text) for role, text in said if text is not None))
