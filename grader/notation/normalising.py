"""The one normaliser: any notation in, plain notation out, with a map back to the original."""

from grader.notation.layout import layout_edits
from grader.notation.markup import markup_edits
from grader.notation.rewriting import Rewritten
from grader.notation.spelled import number_edits, power_edits


def normalise(text: str) -> Rewritten:
    result = Rewritten(text)
    for find_edits in (layout_edits, markup_edits, number_edits, power_edits):
        result = result.edited(find_edits(result.text))
    return result
