"""Self-contained HTML: one report, a class, an evaluation. The web page is built from the same parts."""

from grader.reports.html.results import render_html

__all__ = ["render_html"]
