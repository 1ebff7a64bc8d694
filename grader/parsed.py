"""What a reply says, as typed claims with their places in the text. Nothing here is a verdict."""

from grader.model import Model


class ParsedReply(Model):
    pass
