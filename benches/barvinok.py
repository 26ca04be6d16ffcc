"""Counts one row with Barvinok's algorithm: `barvinok.py ROW`."""

import json
import sys
import time
from collections.abc import Sequence

import islpy as isl

from rows import INT, ROWS, Condition, Number


class Polyhedra:
    """Numbers are piecewise affine functions on the domain, and conditions are subsets of it."""

    def __init__(self, ranges: Sequence[tuple[int, int]]) -> None:
        names = [f"x{at}" for at in range(len(ranges))]
        self.space = f"[{', '.join(names)}]"
        limits = " and ".join(f"{low} <= {name} <= {high}" for name, (low, high) in zip(names, ranges))
        self.domain = isl.Set(f"{{ {self.space} : {limits} }}")
        self.can_overflow = INT in ranges
        self.inputs = [self.lift(name) for name in names]

    def lift(self, a: Number) -> Number:
        is_plain = isinstance(a, int | str)
        return isl.PwAff(f"{{ {self.space} -> [({a})] }}").intersect_domain(self.domain) if is_plain else a

    def add(self, a: Number, b: Number) -> Number:
        return self.lift(a).add(self.lift(b))

    def sub(self, a: Number, b: Number) -> Number:
        return self.lift(a).sub(self.lift(b))

    def mul(self, a: Number, b: Number) -> Number:
        sys.exit("not linear")

    def divmod(self, a: Number, b: Number) -> tuple[Number, Number]:
        if not isinstance(b, int):
            sys.exit("not linear")
        return a.scale_down_val(b).floor(), a.mod_val(b)

    def wrap(self, a: Number) -> Number:
        """A sum of two ints is at most one turn out, and cases are far cheaper here than a modulus."""
        if not self.can_overflow:
            return a
        below_top = self.choose(self.less(INT[1], a), self.sub(a, 2**32), a)
        return self.choose(self.less(a, INT[0]), self.add(a, 2**32), below_top)

    def less(self, a: Number, b: Number) -> Condition:
        return self.lift(a).lt_set(self.lift(b)).coalesce()

    def equal(self, a: Number, b: Number) -> Condition:
        return self.lift(a).eq_set(self.lift(b)).coalesce()

    def both(self, a: Condition, b: Condition) -> Condition:
        return a.intersect(b)

    def negate(self, a: Condition) -> Condition:
        return self.domain.subtract(a).coalesce()

    def choose(self, condition: Condition, a: Number, b: Number) -> Number:
        return self.lift(a).intersect_domain(condition).union_add(self.lift(b).subtract_domain(condition)).coalesce()


def main() -> None:
    row = ROWS[int(sys.argv[1])]
    start = time.perf_counter()
    logic = Polyhedra(row.ranges)
    expected, actual = row.programs(logic, logic.inputs)
    size = expected.ne_set(actual).coalesce().card()
    count = size.eval(isl.Point.zero(size.get_domain_space()))
    print(json.dumps({"count": str(count), "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
