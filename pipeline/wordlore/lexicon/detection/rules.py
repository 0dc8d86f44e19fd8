"""A decision list: an ordered list of rules, of which the first that matches gives the outcome."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Generic, TypeVar

Features = TypeVar("Features")
Outcome = TypeVar("Outcome")
RuleFunction = TypeVar("RuleFunction", bound=Callable[..., object])


@dataclass
class Rule(Generic[Features, Outcome]):
    #: Printed when the rule matches, and listed in docs/detection.md.
    explanation: str
    #: The content of a file that the rule matches. A last line of "…" means more lines like these.
    example: str
    #: The options, or the role, with which `example` is read.
    example_options: dict[str, str]
    #: Returns None if the rule does not match.
    apply: Callable[[Features], Outcome | None]


@dataclass
class DecisionList(Generic[Features, Outcome]):
    rules: list[Rule[Features, Outcome]] = field(default_factory=list)

    def register_rule(
        self, example: str, outcome: Outcome | None = None, **example_options: str
    ) -> Callable[[RuleFunction], RuleFunction]:
        """Return a decorator that appends a rule, with the function's docstring as its explanation.

        If `outcome` is given, the function is a predicate for it. Otherwise the function returns
        the outcome, or None if the rule does not match.
        """

        def register(function: RuleFunction) -> RuleFunction:
            typed_function: Callable[..., Outcome | None] = function  # type: ignore[assignment]
            apply = (
                typed_function
                if outcome is None
                else lambda features: outcome if function(features) else None
            )
            self.rules.append(
                Rule(getdoc(function) or function.__name__, example, example_options, apply)
            )
            return function

        return register

    def decide(self, features: Features, explanations: list[str]) -> Outcome | None:
        """Return the first matching rule's outcome, or None, and append to `explanations`."""
        for rule in self.rules:
            if (outcome := rule.apply(features)) is not None:
                explanations.append(rule.explanation)
                return outcome
        return None
