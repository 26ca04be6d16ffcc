"""The problems that howwrong and its peers are compared on.

howwrong and the JVM read the Java in `cases/`. The other peers cannot, so each row repeats its two programs over the
operations of `Logic`. The benchmark stops if any two counts differ.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any, Protocol

INT = (-(2**31), 2**31 - 1)

# Each peer has its own kinds of number and of condition.
Number = Any
Condition = Any


class Logic(Protocol):
    """Exact integer arithmetic. Python's `int` serves as a constant."""

    def add(self, a: Number, b: Number) -> Number: ...
    def sub(self, a: Number, b: Number) -> Number: ...
    def mul(self, a: Number, b: Number) -> Number: ...
    def divmod(self, a: Number, b: Number) -> tuple[Number, Number]:
        """For a >= 0. What it gives for b = 0 is never used."""

    def wrap(self, a: Number) -> Number:
        """As a Java int."""

    def less(self, a: Number, b: Number) -> Condition: ...
    def equal(self, a: Number, b: Number) -> Condition: ...
    def both(self, a: Condition, b: Condition) -> Condition: ...
    def negate(self, a: Condition) -> Condition: ...
    def choose(self, condition: Condition, a: Number, b: Number) -> Number: ...


Outcomes = tuple[Number, Number]


def first(z: Logic, cases: Sequence[tuple[Condition, Number]], otherwise: Number) -> Number:
    """A chain of `if (condition) return value`."""
    return reduce(lambda rest, case: z.choose(case[0], case[1], rest), reversed(cases), otherwise)


def triangle(z: Logic, sides: Sequence[Number]) -> Outcomes:
    a, b, c = sides
    illegal = [(z.less(side, 1), 4) for side in sides]
    ab, ac, bc = (z.less(r, z.wrap(z.add(p, q))) for p, q, r in [(a, b, c), (a, c, b), (b, c, a)])
    reference = [
        (z.equal(a, b), first(z, [(z.equal(a, c), 3), (ab, 2)], 4)),
        (z.equal(a, c), z.choose(ac, 2, 4)),
        (z.equal(b, c), z.choose(bc, 2, 4)),
        (z.both(ab, z.both(bc, ac)), 1),
    ]
    closes = reduce(z.both, [z.less(z.wrap(z.sub(p, q)), r) for p, q, r in [(c, b, a), (b, c, a), (a, c, b)]])
    submission = [
        (z.negate(closes), 4),
        (z.equal(a, b), z.choose(z.equal(b, c), 3, 2)),
        (z.both(z.equal(a, c), z.equal(b, c)), 2),
    ]
    return first(z, illegal + reference, 4), first(z, illegal + submission, 1)


def ends(z: Logic, items: Sequence[Number]) -> tuple[Number, Number]:
    low = reduce(lambda low, x: z.choose(z.less(x, low), x, low), items)
    high = reduce(lambda high, x: z.choose(z.less(high, x), x, high), items)
    return low, high


def spread(z: Logic, items: Sequence[Number]) -> Outcomes:
    low, high = ends(z, items)
    return z.sub(high, low), z.sub(z.choose(z.less(high, 0), 0, high), z.choose(z.less(0, low), 0, low))


def spread_else(z: Logic, items: Sequence[Number]) -> Outcomes:
    low, high = ends(z, items)
    least, most = 50, -50
    for x in items:
        rises = z.less(most, x)
        least, most = z.choose(z.both(z.negate(rises), z.less(x, least)), x, least), z.choose(rises, x, most)
    return z.sub(high, low), z.sub(most, least)


def mean(z: Logic, items: Sequence[Number]) -> Outcomes:
    """Both results are 100 too high, which keeps the dividends from being negative."""
    total = reduce(z.add, items)
    raised = z.add(total, 1000)
    return z.divmod(z.add(raised, 5), 10)[0], z.divmod(z.add(raised, z.choose(z.less(total, 0), 9, 0)), 10)[0]


def words(z: Logic, text: Sequence[Number]) -> Outcomes:
    spaces = [z.equal(c, ord(" ")) for c in text]
    starts = [z.negate(spaces[0]), *(z.both(before, z.negate(here)) for before, here in pairwise(spaces))]
    return (
        reduce(z.add, [z.choose(start, 1, 0) for start in starts]),
        reduce(z.add, [z.choose(space, 1, 0) for space in spaces], 1),
    )


def modular(z: Logic, inputs: Sequence[Number]) -> Outcomes:
    a, b, m = inputs
    product = z.mul(a, b)
    return z.divmod(z.add(product, 3), m)[1], z.add(z.divmod(product, m)[1], 3)


def lcm(z: Logic, inputs: Sequence[Number]) -> Outcomes:
    x, y = a, b = inputs
    # The most steps that Euclid's algorithm takes below 3,000.
    for _ in range(17):
        done = z.equal(y, 0)
        x, y = z.choose(done, x, y), z.choose(done, 0, z.divmod(x, y)[1])
    shortcuts = [(z.equal(z.divmod(a, b)[1], 0), a), (z.equal(z.divmod(b, a)[1], 0), b)]
    return z.mul(z.divmod(a, x)[0], b), first(z, shortcuts, z.mul(a, b))


def second(z: Logic, items: Sequence[Number]) -> Outcomes:
    a = list(items)
    # Later passes leave a[1] alone.
    for i in range(2):
        for j in range(i + 1, len(a)):
            swap = z.less(a[i], a[j])
            a[i], a[j] = z.choose(swap, a[j], a[i]), z.choose(swap, a[i], a[j])
    best = runner_up = -100
    for x in items:
        beats = z.less(best, x)
        best, runner_up = z.choose(beats, x, best), z.choose(beats, best, runner_up)
    return a[1], runner_up


def divides(z: Logic, inputs: Sequence[Number]) -> Outcomes:
    x, y = inputs
    return z.choose(z.equal(z.divmod(x, y)[1], 0), 1, 0), z.choose(z.equal(z.divmod(x, 2)[1], 0), 1, 0)


@dataclass(frozen=True)
class Row:
    title: str
    programs: Callable[[Logic, Sequence[Number]], Outcomes]
    """Its name is that of its folder in `cases/`."""
    ranges: Sequence[tuple[int, int]]
    inputs: str | None = None
    """Where they are not those of the exercise."""


def sides(spelling: str) -> str:
    return "\n".join(f"{name} = {spelling}" for name in "abc")


ROWS = [
    Row("triangle, 0..99³", triangle, [(0, 99)] * 3),
    Row("triangle, 0..9999³", triangle, [(0, 9999)] * 3, sides("{ min = 0, max = 9999 }")),
    Row("triangle, all 2⁹⁶", triangle, [INT] * 3, sides('"any"')),
    Row("max − min, `int[10]` in ±50", spread, [(-50, 50)] * 10),
    Row("max − min, `int[20]` in ±50", spread, [(-50, 50)] * 20, "a = { length = 20, each = { min = -50, max = 50 } }"),
    Row("max − min with `else if`, `int[10]`", spread_else, [(-50, 50)] * 10),
    Row("rounded mean, `int[10]` in ±100", mean, [(-100, 100)] * 10),
    Row("word count, 20 characters of 95", words, [(32, 126)] * 20),
    Row("(a·b + 3) % m, 40 million inputs", modular, [(0, 999), (0, 999), (1, 40)]),
    Row("lcm, 1..3000²", lcm, [(1, 3000)] * 2),
    Row("second largest, `int[6]` in ±100", second, [(-100, 100)] * 6),
    Row("x % y == 0, all positive ints", divides, [(1, INT[1])] * 2),
]
