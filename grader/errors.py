"""The errors that users are meant to see. Each message names the cause and, where there is one, the way out."""


class GraderError(Exception):
    """Something that the user can put right."""


class RubricError(GraderError):
    """A rubric or one of its parameters is not valid."""


class UnreadableError(GraderError):
    """An input holds no reply that can be graded."""
