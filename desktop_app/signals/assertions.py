"""Tells whether one test still asserts what another did: the same calls, comparisons and values."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from desktop_app.signals.languages import Language
from desktop_app.signals.source import SourceLine

_ASSERTION = re.compile(r"(?i:\b(?:assert|refute))|\b(?:expect\b|is_expected|[sS]hould|raises\b|require\.)|^if |^t\.")
_FAILURE_MESSAGE = re.compile(r"t\.(?:Error|Fatal)f?\(")  # in Go, the `if` above it is the assertion
_VALUE = re.compile(r'""|-?\b\d[\w.]*+|\[\]|\{\}|\b(?:[Tt]rue|[Ff]alse|None|nil|null|undefined)\b')
_NAME = re.compile(r"\b[^\W\d]\w*+")
_CALL = re.compile(r"\b([^\W\d]\w*+)!?\(")
_OPERATOR = re.compile(r"[=!]==?| [<>]=? |(?<!\w)!|\|\||\b(?:not|or|in|is)\b")
_ASSIGNED = re.compile(r"[\w ,]+?(?= :?= )")
_SET_UP_KEPT = 0.8  # the share of the set-up's names that must be there still: a fixture may be renamed


class Statement(NamedTuple):
    asserts: bool
    names: frozenset[str]
    calls: frozenset[str]
    operators: tuple[str, ...]
    values: tuple[str, ...]
    assigned: frozenset[str]


def statements(lines: list[SourceLine], language: Language) -> list[Statement]:
    return [_statement(line, language) for line in lines if line.code and not _FAILURE_MESSAGE.match(line.code)]


@dataclass
class Block:
    """The body of a test, or the tables and helpers that a file gains outside its tests."""

    statements: list[Statement]

    @cached_property
    def assertions(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.asserts]

    @cached_property
    def names(self) -> set[str]:
        return {name for statement in self.statements for name in statement.names}

    @cached_property
    def calls_with_values(self) -> set[tuple[frozenset[str], tuple[str, ...]]]:
        return {(statement.calls, statement.values) for statement in self.statements}

    @cached_property
    def values(self) -> str:
        return _row([value for statement in self.statements for value in statement.values])

    @cached_property
    def rows(self) -> str:
        """The values outside assertions, in order, as text that a row of a table can be searched for in."""
        return _row([value for statement in self.statements if not statement.asserts for value in statement.values])


def still_asserts(old: Block, new: Block, support: Block) -> bool:
    """Tell whether a new test makes every assertion of an old one, after the same calls on the same values.

    Values may have become parameters, if those of each assertion and its set-up stand together in a table.
    """
    if not old.assertions or not _same_set_up(old, new, support):
        return False
    variables = {name for statement in old.statements for name in statement.assigned}
    inputs: list[str] = []
    for statement in old.statements:
        if statement.asserts:
            rests = (_parameters(statement, other, variables) for other in new.assertions)
            if not any(rest is not None and _has_row(inputs + rest, new, support) for rest in rests):
                return False
            inputs = []
        elif all((statement.calls, statement.values) not in block.calls_with_values for block in (new, support)):
            inputs += statement.values
    return _has_row(inputs, new, support)


def asserts_other_values(old: Block, new: Block, support: Block) -> bool:
    """Tell whether a new test has the values of none of an old one's assertions, in its body or in a table."""
    rows = [assertion.values for assertion in old.assertions if assertion.values]
    # Assertion libraries differ in whether the expected value comes first or last.
    orders = (_row(list(order)) for row in rows for order in (row, row[1:] + row[:1], row[-1:] + row[:-1]))
    return bool(rows) and not any(order in new.values or order in support.values for order in orders)


def _same_set_up(old: Block, new: Block, support: Block) -> bool:
    names = old.names.difference(*(statement.assigned for statement in old.statements))
    lost = {name for name in names if name not in new.names and name not in support.names}
    lost_call = any(lost & statement.calls for statement in old.statements)
    return not lost_call and len(names) - len(lost) >= _SET_UP_KEPT * len(names)


def _parameters(old: Statement, new: Statement, variables: set[str]) -> list[str] | None:
    """List the values of an assertion that a new one leaves to a table. Give None if it asserts something else."""
    if old.operators != new.operators or not old.names - variables <= new.names:
        return None
    rest = []
    written = list(new.values)
    for value in old.values:
        if written[:1] == [value]:
            written.pop(0)
        else:
            rest.append(value)
    takes_parameters = bool(new.names - old.names)
    return None if written or (rest and not takes_parameters) else rest


def _has_row(values: list[str], *blocks: Block) -> bool:
    row = _row(values)
    return any(row in block.rows for block in blocks)


def _row(values: list[str]) -> str:
    return "".join(f"{value}\n" for value in ["", *values])


def _statement(line: SourceLine, language: Language) -> Statement:
    literals = (match[0] for match in language.literal.finditer(line.text))
    strings = (literal for literal in literals if not literal.startswith(language.comment))
    values = [f'"{next(strings, "")[1:-1]}"' if value == '""' else value for value in _VALUE.findall(line.code)]
    code = _VALUE.sub("0", line.code)
    assigned = _ASSIGNED.match(code)
    return Statement(
        asserts=bool(_ASSERTION.search(code)),
        names=frozenset(_NAME.findall(code)),
        calls=frozenset(_CALL.findall(code)),
        operators=tuple(_OPERATOR.findall(code)),
        values=tuple(values) if code != "0" else (),  # a string alone is a docstring
        assigned=frozenset(_NAME.findall(assigned[0] if assigned else "")),
    )
