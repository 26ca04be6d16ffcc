"""howwrong against Barvinok, Ganak and a loop on the JVM, on one core each."""

import math
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import (
    OWN_CASES,
    ROOT,
    Bench,
    Unfinished,
    counts,
    fastest,
    jvm_counts,
    jvm_truth,
    require_same,
    run,
    table,
    times,
)
from measure import milliseconds as ms
from rows import ROWS, Row

PEERS = ["Barvinok", "Ganak", "JVM loop"]
MOST_FOR_JVM = 10**9


@dataclass(frozen=True)
class Timed:
    count: str | None
    whole: float
    net: float
    """Without start-up."""


Result = Timed | str
"""Or why there is none."""


def ours(bench: Bench, exercise: Path, start_up: float) -> Timed:
    graded = fastest(lambda: bench.grade(exercise, exercise / "Submission.java", "--jobs", "1"))
    return Timed(counts(graded)["Submission"], graded.seconds, graded.seconds - start_up)


def on_jvm(exercise: Path, start_up: float) -> Timed:
    truth = jvm_truth(exercise, exercise / "Submission.java", "--no-guard", "--jobs", "1")
    return Timed(jvm_counts(truth)["Submission"], truth.seconds, truth.seconds - start_up)


def by_script(bench: Bench, script: str, row: Row) -> Result:
    try:
        counted = run([sys.executable, ROOT / "benches" / script, str(ROWS.index(row))], bench.timeout)
    except Unfinished as why:
        return str(why)
    return Timed(counted.output["count"], counted.seconds, counted.output["seconds"])


def measure(bench: Bench, row: Row, our_start_up: float, jvm_start_up: float) -> tuple[Timed, list[Result]]:
    exercise = OWN_CASES / row.programs.__name__
    exercise = bench.with_inputs(exercise, row.inputs) if row.inputs else exercise
    fits_jvm = math.prod(high - low + 1 for low, high in row.ranges) <= MOST_FOR_JVM
    own = ours(bench, exercise, our_start_up)
    peers = [by_script(bench, "barvinok.py", row), by_script(bench, "ganak.py", row)]
    peers.append(on_jvm(exercise, jvm_start_up) if fits_jvm else "too many")
    known = [result.count for result in [own, *peers] if isinstance(result, Timed) and result.count]
    require_same(row.title, known, known[:1] * len(known))
    return own, peers


def cells(bench: Bench, own: Timed, peers: list[Result], with_start_up: bool) -> list[str]:
    def seconds(timed: Timed) -> float:
        # A difference of two timings can be lost in their noise.
        return timed.whole if with_start_up else max(timed.net, timed.whole / 10)

    finished = [seconds(peer) for peer in peers if isinstance(peer, Timed)]
    lead = min(finished, default=bench.timeout) / seconds(own)
    verdict = "estimate only" if own.count is None else f"**lost**, {times(lead)}" if lead < 1 else times(lead)
    theirs = [ms(seconds(peer)) if isinstance(peer, Timed) else peer for peer in peers]
    return [ms(seconds(own)), *theirs, verdict if finished or own.count is None else f"> {verdict}"]


def compare(bench: Bench) -> None:
    trivial = OWN_CASES / "trivial"
    start_ups = ours(bench, trivial, 0).whole, min(on_jvm(trivial, 0).whole for _ in range(3))
    results = [measure(bench, row, *start_ups) for row in ROWS]
    for title, with_start_up in [("Peers, whole process", True), ("Peers, without start-up", False)]:
        rows = ([row.title, *cells(bench, *result, with_start_up)] for row, result in zip(ROWS, results))
        table(f"{title} (ms)", ["failing inputs of", "howwrong", *PEERS, "lead over the best"], rows)
