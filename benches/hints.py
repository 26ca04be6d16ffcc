"""How often hints find a region, a fix and the line at fault, and how long one takes."""

import json
import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

import mutants
from measure import CASES, Bench, Run, fastest, milliseconds, run, table

GROUPS = ["slides", "core", "scale", "java"]
LABELS = Path(__file__).with_name("faulty-lines.txt")
SHORT = 120
MUTANTS_PER_REFERENCE = 4


def hint(bench: Bench, exercise: Path, attempt: Path, rung: str = "edit") -> Run:
    return run([bench.binary, "hint", exercise, attempt, "--no-history", "--format", "json", "--show", rung])


def share(outcomes: Sequence[object]) -> str:
    hits = sum(map(bool, outcomes))
    return f"{hits} ({hits / len(outcomes):.0%})"


def exercises(group: str) -> list[Path]:
    return sorted((CASES / group).iterdir())


def wrong_submissions(exercise: Path) -> list[Path]:
    expected = json.loads((exercise / "expected.json").read_text())["submissions"]
    return [path for path in sorted((exercise / "submissions").iterdir()) if expected[path.stem]["verdict"] == "wrong"]


def regions_and_fixes(bench: Bench) -> Iterator[Sequence[object]]:
    def row(title: str, runs: Sequence[Run]) -> Sequence[object]:
        regions = [each.output["region"] for each in runs]
        edits = [each.output["edit"] for each in runs]
        return [
            title,
            len(runs),
            share([region and region["exactly"] and len(region["exactly"]) <= SHORT for region in regions]),
            share(regions),
            share([edit and edit["fixes_all"] for edit in edits]),
            share(edits),
            milliseconds(statistics.median(each.seconds for each in runs)),
            milliseconds(max(each.seconds for each in runs)),
        ]

    everything: list[Run] = []
    for group in GROUPS:
        runs = [hint(bench, exercise, path) for exercise in exercises(group) for path in wrong_submissions(exercise)]
        everything += runs
        yield row(group, runs)
    yield row("all", everything)


def ranks_of_true_lines(bench: Bench, exercise: Path) -> Iterator[int | None]:
    """For each wrong one-edit mutant of the reference, where its line stands among the suspects, from 0."""
    reference = (exercise / "Reference.java").read_text()
    edits = mutants.single_edits(reference, 4 * MUTANTS_PER_REFERENCE)
    attempt, found = bench.scratch / "Mutant.java", 0
    for line, source in edits:
        attempt.write_text(source)
        output = hint(bench, exercise, attempt, "lines").output
        if output["verdict"] == "wrong":
            suspects = [suspect["line"] for suspect in output["suspects"]]
            yield suspects.index(line) if line in suspects else None
            if (found := found + 1) == MUTANTS_PER_REFERENCE:
                return


def true_lines(bench: Bench) -> Iterator[Sequence[object]]:
    def row(title: str, ranks: Sequence[int | None]) -> Sequence[object]:
        return [title, len(ranks), share([rank == 0 for rank in ranks]), share([rank is not None for rank in ranks])]

    everything: list[int | None] = []
    for group in GROUPS:
        ranks = [rank for exercise in exercises(group) for rank in ranks_of_true_lines(bench, exercise)]
        everything += ranks
        yield row(group, ranks)
    yield row("all", everything)


def labelled_lines(bench: Bench) -> Iterator[Sequence[object]]:
    def row(title: str, firsts: Sequence[bool | None]) -> Sequence[object]:
        return [title, len(firsts), *(share([first is kind for first in firsts]) for kind in (True, False, None))]

    by_group: dict[str, list[bool | None]] = {}
    for label in LABELS.read_text().splitlines():
        name, *submissions = label.split()
        if (group := name.split("/")[0]) not in GROUPS:
            continue
        for submission, _, lines in (each.partition("=") for each in submissions):
            suspects = hint(bench, CASES / name, CASES / name / "submissions" / f"{submission}.java").output["suspects"]
            by_group.setdefault(group, []).append(str(suspects[0]["line"]) in lines.split(",") if suspects else None)
    yield from (row(group, by_group[group]) for group in GROUPS)
    yield row("all", [first for firsts in by_group.values() for first in firsts])


def triangles(bench: Bench) -> Iterator[Sequence[object]]:
    triangle = CASES / "slides" / "triangle"

    def seconds(path: Path) -> float:
        return fastest(lambda: hint(bench, triangle, path)).seconds

    for path in sorted((triangle / "submissions").iterdir()):
        yield [f"`{path.stem}`", milliseconds(seconds(path))]


def measure(bench: Bench) -> None:
    table("A hint on a triangle attempt, top rung included", ["attempt", "ms"], triangles(bench))
    header = ["cases", "wrong", f"exact region in {SHORT} characters", "any region", "a fix", "a fix or an improvement"]
    table("Regions and fixes", [*header, "median ms", "most ms"], regions_and_fixes(bench))
    table("The first line named", ["cases", "wrong", "at fault", "right", "none named"], labelled_lines(bench))
    table("The true line of a one-edit mutant", ["references", "mutants", "first", "named at all"], true_lines(bench))
