"""Compiles a `$filter` to a function of a row."""

import operator
import re
from datetime import datetime
from functools import cache

from parliament_assets.quarters import DUTCH_TIME
from parliament_assets_tests.support.stand_in.model import BadQuery

TOKEN = re.compile(r"'(?:[^']|'')*'|\d[\w:.+-]*|[\w-]+|\S")
GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
TIME = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?")
CONSTANTS = {"true": True, "false": False, "null": None}
COMPARISONS = {name: getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")}
FUNCTIONS = {"contains": operator.contains, "startswith": str.startswith}
MOST_COMPARISONS = 19


@cache
def comparable(value):
    """Times compare as moments, whatever their offset. A bare date is Dutch midnight."""
    if not (isinstance(value, str) and TIME.fullmatch(value)):
        return value
    moment = datetime.fromisoformat(value)
    return moment if moment.tzinfo else moment.replace(tzinfo=DUTCH_TIME)


def compile_filter(store, schema, entity, text):
    """Also compiles a key of `$orderby`, which is an expression too."""
    parser = _Parser(store, schema, entity, text)
    evaluate = parser.disjunction()
    parser.expect("")
    return lambda row: evaluate(row, None)


class _Parser:
    """Each rule returns a function of the row and, inside an `any()`, of the related row."""

    def __init__(self, store, schema, entity, text):
        self.store, self.schema, self.entity = store, schema, entity
        self.tokens = TOKEN.findall(text)[::-1]
        self.variable, self.variable_entity, self.comparisons = None, None, 0

    def take(self):
        return self.tokens.pop() if self.tokens else ""

    def accept(self, *tokens):
        return self.take() if self.tokens and self.tokens[-1] in tokens else None

    def expect(self, token):
        if (found := self.take()) != token:
            raise BadQuery(f"Syntax error at {found!r}.")

    def separated(self, rule, separator):
        parts = [rule()]
        while self.accept(separator):
            parts.append(rule())
        return parts

    def disjunction(self):
        return _combined(any, self.separated(self.conjunction, "or"))

    def conjunction(self):
        return _combined(all, self.separated(self.comparison, "and"))

    def comparison(self):
        left = self.operand()
        if self.schema.version == "v5" and self.accept("in"):
            choices = self.arguments()
            return lambda *rows: any(left(*rows) == choice(*rows) for choice in choices)
        if not (name := self.accept(*COMPARISONS)):
            return left
        self.comparisons += 1
        if self.comparisons > MOST_COMPARISONS:
            raise BadQuery("The node count limit of '100' has been exceeded.")
        compare, right, takes_null = COMPARISONS[name], self.operand(), name in ("eq", "ne")

        def evaluate(row, related):
            ours, theirs = left(row, related), right(row, related)
            return (takes_null or None not in (ours, theirs)) and compare(ours, theirs)

        return evaluate

    def arguments(self):
        self.expect("(")
        parts = self.separated(self.operand, ",")
        self.expect(")")
        return parts

    def operand(self):
        token = self.take()
        if token == "(":
            inner = self.disjunction()
            self.expect(")")
            return inner
        if token == "not":
            negated = self.operand()
            return lambda *rows: not negated(*rows)
        if token in FUNCTIONS:
            text, part = self.arguments()
            return lambda *rows: FUNCTIONS[token](text(*rows) or "", part(*rows))
        if token == "year":
            [moment] = self.arguments()
            return lambda *rows: moment(*rows) and moment(*rows).astimezone(DUTCH_TIME).year
        if token.isidentifier() and token not in CONSTANTS:
            return self.path(token)
        value = _literal(token)
        return lambda *_: value

    def path(self, name):
        entity, reach = self.entity, lambda row, _: row
        if name == self.variable:
            self.expect("/")
            entity, reach, name = self.variable_entity, lambda _, related: related, self.take()
        while self.accept("/"):
            relation = self.schema.relation(entity, name)
            reach = self.step(reach, entity, relation)
            if relation.kind != "parent":
                return self.any_of(reach, relation.target)
            entity, name = relation.target, self.take()
        field = self.schema.field(entity, name)
        return lambda row, related: (found := reach(row, related)) and comparable(found.get(field))

    def step(self, reach, entity, relation):
        return lambda row, related: (found := reach(row, related)) and self.store.related(entity, found, relation)

    def any_of(self, reach, entity):
        if self.variable:
            raise BadQuery("The Any/All nesting limit of '1' has been exceeded.")
        self.expect("any")
        self.expect("(")
        if self.accept(")"):
            return lambda *rows: bool(reach(*rows))
        self.variable, self.variable_entity = self.take(), entity
        self.expect(":")
        holds = self.disjunction()
        self.expect(")")
        self.variable = None
        return lambda row, _: any(holds(row, related) for related in reach(row, None) or ())


def _combined(combine, parts):
    return parts[0] if len(parts) == 1 else lambda row, related: combine(part(row, related) for part in parts)


def _literal(token):
    if token in CONSTANTS:
        return CONSTANTS[token]
    if GUID.fullmatch(token) or TIME.fullmatch(token):
        return comparable(token)
    if token.removeprefix("-").isdigit():
        return int(token)
    if len(token) > 1 and token.startswith("'") and not GUID.fullmatch(token[1:-1]):
        return token[1:-1].replace("''", "'")
    raise BadQuery(f"Syntax error at {token!r}.")
