"""Counts one row with Ganak: `ganak.py ROW`."""

import json
import sys
import time
from collections.abc import Sequence
from functools import reduce

import pyganak

from rows import ROWS, Number

TRUE, FALSE = 1, -1

Bits = list[int]
"""Literals, in two's complement with the least significant first."""


def lift(a: Number) -> Bits:
    return [TRUE if a >> at & 1 else FALSE for at in range(a.bit_length() + 1)] if isinstance(a, int) else list(a)


def aligned(a: Number, b: Number, extra: int = 0) -> list[tuple[int, int]]:
    x, y = lift(a), lift(b)
    return [(x[min(at, len(x) - 1)], y[min(at, len(y) - 1)]) for at in range(max(len(x), len(y)) + extra)]


def trimmed(bits: Bits) -> Bits:
    while len(bits) > 1 and bits[-1] == bits[-2]:
        bits.pop()
    return bits


class Circuit:
    """Clauses in which the inputs determine every other variable, with constants folded and gates shared."""

    def __init__(self, ranges: Sequence[tuple[int, int]]) -> None:
        self.clauses = [[TRUE]]
        self.variables = 1
        self.gates: dict[tuple[int, int, int], int] = {}
        self.inputs = [self.input(low, high) for low, high in ranges]

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def input(self, low: int, high: int) -> Bits:
        bits = [self.fresh() for _ in range(max(high, ~low).bit_length())] + [self.fresh() if low < 0 else FALSE]
        self.clauses += [[-self.less(bits, low)], [-self.less(high, bits)]]
        return bits

    def gate(self, c: int, a: int, b: int) -> int:
        """The literal for: if c then a else b."""
        a, b = {c: TRUE, -c: FALSE}.get(a, a), {c: FALSE, -c: TRUE}.get(b, b)
        if {a, b} == {TRUE, FALSE}:
            return c * a
        if a == b:
            return a
        if (c, a, b) not in self.gates:
            out = self.gates[c, a, b] = self.fresh()
            self.clauses += [[-c, -a, out], [-c, a, -out], [c, -b, out], [c, b, -out]]
        return self.gates[c, a, b]

    def mux(self, c: int, a: int, b: int) -> int:
        return a if c == TRUE else b if c == FALSE else self.gate(c, a, b)

    def xor(self, a: int, b: int) -> int:
        return self.mux(a, -b, b)

    def add(self, a: Number, b: Number, carry: int = FALSE) -> Bits:
        total = []
        for x, y in aligned(a, b, extra=1):
            differ = self.xor(x, y)
            total.append(self.xor(differ, carry))
            carry = self.mux(differ, carry, x)
        if lift(a)[-1] == lift(b)[-1] == FALSE:
            total[-1] = FALSE
        return trimmed(total)

    def sub(self, a: Number, b: Number) -> Bits:
        return self.add(a, [-bit for bit in lift(b)], TRUE)

    def mul(self, a: Number, b: Number) -> Bits:
        """For factors that are not negative."""
        rows = [self.choose(bit, [FALSE] * at + lift(a), 0) for at, bit in enumerate(lift(b)[:-1])]
        return reduce(self.add, rows)

    def divmod(self, a: Number, b: Number) -> tuple[Bits, Bits]:
        quotient, rest = [FALSE], [FALSE]
        for bit in reversed(lift(a)[:-1]):
            difference = self.sub([bit, *rest], b)
            quotient.insert(0, -difference[-1])
            pairs = aligned(difference, [bit, *rest], extra=len(lift(b)))[: len(lift(b)) - 1]
            rest = [self.mux(quotient[0], x, y) for x, y in pairs] + [FALSE]
        return trimmed(quotient), trimmed(rest)

    def wrap(self, a: Number) -> Bits:
        return lift(a)[:32]

    def less(self, a: Number, b: Number) -> int:
        *pairs, (x_sign, y_sign) = aligned(a, b)
        return reduce(lambda below, pair: self.mux(self.xor(*pair), pair[1], below), [*pairs, (y_sign, x_sign)], FALSE)

    def equal(self, a: Number, b: Number) -> int:
        return reduce(self.both, [-self.xor(x, y) for x, y in aligned(a, b)])

    def both(self, a: int, b: int) -> int:
        return self.mux(a, b, FALSE)

    def negate(self, a: int) -> int:
        return -a

    def choose(self, condition: int, a: Number, b: Number) -> Bits:
        return trimmed([self.mux(condition, x, y) for x, y in aligned(a, b)])


def main() -> None:
    row = ROWS[int(sys.argv[1])]
    circuit = Circuit(row.ranges)
    differ = -circuit.equal(*row.programs(circuit, circuit.inputs))
    # Making the clauses in Python is not Ganak's cost.
    start = time.perf_counter()
    counter = pyganak.Counter()
    counter.new_vars(circuit.variables)
    counter.add_clauses([*circuit.clauses, [differ]])
    counter.set_sampling_set([bit for bits in circuit.inputs for bit in bits if bit != FALSE])
    print(json.dumps({"count": str(counter.count()), "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
