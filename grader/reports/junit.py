"""JUnit XML, as CI servers read it."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from grader import limits
from grader.reports.terminal import printable

Problem = Literal["failure", "error"]


def junit_case(name: str, group: str, problem: Problem | None = None, message: str = "", details: str = "") -> str:
    case = Element("testcase", name=printable(name), classname=printable(group))
    if problem:
        SubElement(case, problem, message=printable(message)).text = printable(details)
    elif details:
        SubElement(case, "system-out").text = printable(details)
    return f"    {tostring(case, encoding='unicode')}\n"


def junit_document(suite: str, cases: Iterable[str]) -> Iterator[str]:
    # The totals come first, so the cases wait: on disk, if there are many.
    with SpooledTemporaryFile(8 * limits.MEGABYTE, "w+", encoding="utf-8") as waiting:
        tests = failures = errors = 0
        for case in cases:
            tests += 1
            failures += "<failure " in case
            errors += "<error " in case
            waiting.write(case)
        totals = f'name="{suite}" tests="{tests}" failures="{failures}" errors="{errors}"'
        yield f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {totals}>\n  <testsuite {totals} skipped="0">\n'
        waiting.seek(0)
        yield from waiting
        yield "  </testsuite>\n</testsuites>\n"
