"""Judging: each check is a pure function of the parsed reply, the solution and its settings."""

from grader.checks.algebra import AlgebraCheck
from grader.checks.base import Check
from grader.checks.factor import FactorCheck
from grader.checks.numbers import NumbersCheck
from grader.checks.overflow import OverflowCheck
from grader.checks.prediction import PredictionContent, PredictionTiming
from grader.checks.shares import SharesCheck

CHECKS: dict[str, type[Check]] = {
    "prediction_timing": PredictionTiming,
    "prediction_content": PredictionContent,
    "shares": SharesCheck,
    "algebra": AlgebraCheck,
    "factor": FactorCheck,
    "overflow": OverflowCheck,
    "numbers": NumbersCheck,
}
