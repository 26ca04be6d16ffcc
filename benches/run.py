#!/usr/bin/env python3
"""Measures howwrong, and prints the tables of the book's page on benchmarks.

It needs JDK 25, and for the section `peers`, the packages in benches/requirements.txt.
"""

import argparse
import statistics
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import classroom
import hints
import mutants
import peers
import practice
import sheet
from measure import CASES, ROOT, Bench, Run, counts, fastest, jvm_counts, jvm_truth, require_same, run, table, times
from measure import milliseconds as ms
from rows import sides

TRIANGLE = CASES / "slides" / "triangle"
Rows = Iterator[Sequence[object]]


def exercises(*groups: str) -> list[Path]:
    return [exercise for group in groups for exercise in sorted((CASES / group).iterdir())]


def exact(runs: Sequence[Run]) -> str:
    """Of the submissions that compile."""
    entries = (each for graded in runs for each in graded.output["submissions"] if each["verdict"] != "compile-error")
    found = [bool(each["failing"] and each["failing"]["exact"]) for each in entries]
    return f"{sum(found):,} of {len(found):,} ({statistics.mean(found):.1%})"


def cost(runs: Sequence[Run]) -> list[str]:
    return [ms(sum(each.seconds for each in runs)), f"{max(each.megabytes for each in runs):,.0f}"]


def triangles(bench: Bench) -> None:
    made = mutants.make([("class", path) for path in sorted((TRIANGLE / "submissions").iterdir())], 2000)
    small, large = (mutants.write(made[:n], bench.scratch / f"triangles-{n}") / "class" for n in (200, 2000))
    wide = bench.with_inputs(TRIANGLE, sides('"any"'))

    def rows() -> Rows:
        graded, truth = fastest(lambda: bench.grade(TRIANGLE, small)), jvm_truth(TRIANGLE, small, "--no-guard")
        require_same("triangles", counts(graded), jvm_counts(truth))
        yield ["`jvm-truth --no-guard`, 200 over 0..99", "", *cost([truth]), ""]
        yield ["howwrong, the same 200", exact([graded]), *cost([graded]), times(truth.seconds / graded.seconds)]
        for title, exercise, folder in [
            ("howwrong, 2,000 over 0..99", TRIANGLE, large),
            ("howwrong, the four triangles over all ints", wide, TRIANGLE / "submissions"),
        ]:
            graded = bench.grade(exercise, folder)
            yield [title, exact([graded]), *cost([graded]), ""]

    table("Classes of distinct triangle submissions", ["", "exact", "ms", "peak MB", "sooner by"], rows())


def search(bench: Bench) -> None:
    wide = bench.with_inputs(TRIANGLE, sides('"any"'))
    median, rotate = CASES / "core" / "median_of_three", CASES / "core" / "rotate_byte"
    subjects = {
        "triangle, 0..99³": (TRIANGLE, TRIANGLE / "Reference.java"),
        "triangle, all ints": (wide, wide / "Reference.java"),
        "median of three": (median, median / "submissions" / "strict_between.java"),
        "rotate, with a loop": (rotate, rotate / "submissions" / "one_at_a_time.java"),
    }

    def listed(flags: Sequence[str]) -> list[Run]:
        command: list[str | Path] = [bench.binary, "paths", "--format", "json", *flags]
        return [fastest(partial(run, [*command, *subject])) for subject in subjects.values()]

    def sizes(runs: Sequence[Run]) -> list[list[str]]:
        return [[path["count"] for path in each.output["paths"]] for each in runs]

    def rows() -> Rows:
        default = listed([])
        yield ["default: no Z3", *(ms(each.seconds) for each in default)]
        for mode, order in product(["full", "partial"], ["dfs", "bfs", "random"]):
            runs = listed(["--incremental", mode, "--search", order])
            require_same(f"{mode}, {order}", sizes(runs), sizes(default))
            yield [f"{mode}, {order}", *(ms(each.seconds) for each in runs)]

    table("Listing paths: incremental modes and search orders (ms)", ["", *subjects], rows())


def parents() -> list[tuple[str, Path]]:
    return [
        (f"{exercise.parent.name}/{exercise.name}", file)
        for exercise in exercises("core", "scale")
        for file in sorted((exercise / "submissions").glob("*.java"))
    ]


def grade_all(bench: Bench, folder: Path, *flags: str) -> list[Run]:
    return [bench.grade(CASES / each.relative_to(folder), each, *flags) for each in sorted(folder.glob("*/*"))]


def many_mutants(bench: Bench) -> None:
    made = mutants.make(parents(), bench.mutants)
    tenth, whole = (mutants.write(made[:n], bench.scratch / f"mutants-{n}") for n in (len(made) // 10, len(made)))
    settings = [
        ("all", whole, []),
        ("a tenth", tenth, []),
        ("a tenth, no slicing", tenth, ["--no-slicing"]),
        ("a tenth, no cache of counts", tenth, ["--no-count-cache"]),
        ("a tenth, neither", tenth, ["--no-slicing", "--no-count-cache"]),
    ]

    def rows() -> Rows:
        agreed: dict[tuple[str, str], str] = {}
        for title, folder, flags in settings:
            runs = grade_all(bench, folder, *flags)
            for graded in runs:
                for name, count in counts(graded).items():
                    require_same(
                        name, count, count and agreed.setdefault((graded.output["exercise"]["title"], name), count)
                    )
            yield [title, exact(runs), *cost(runs)]

    table("Mutants of the submissions in `core` and `scale`", ["", "exact", "ms", "peak MB"], rows())


def java(bench: Bench) -> None:
    def rows() -> Rows:
        totals = [0.0, 0.0]
        for exercise in exercises("java"):
            graded, truth = (
                bench.grade(exercise, exercise / "submissions"),
                jvm_truth(exercise, exercise / "submissions"),
            )
            known = {name: count for name, count in counts(graded).items() if count}
            require_same(exercise.name, known, {name: jvm_counts(truth)[name] for name in known})
            totals = [totals[0] + graded.seconds, totals[1] + truth.seconds]
            yield [
                exercise.name,
                exact([graded]),
                ms(graded.seconds),
                ms(truth.seconds),
                times(truth.seconds / graded.seconds),
            ]
        yield ["in all", "", *map(ms, totals), times(totals[1] / totals[0])]

    table("Everyday Java (ms)", ["", "exact", "howwrong", "`jvm-truth`", "sooner by"], rows())


def scale(bench: Bench) -> None:
    runs = [bench.grade(each, path) for each in exercises("scale") for path in sorted(each.glob("submissions/*"))]
    seconds = [each.seconds for each in runs]
    row = [exact(runs), ms(statistics.median(seconds)), ms(max(seconds)), cost(runs)[1]]
    table("Large domains, one submission at a time", ["exact", "median ms", "most ms", "peak MB"], [row])


def download(bench: Bench) -> None:
    made = mutants.make([("class", path) for path in sorted((TRIANGLE / "submissions").iterdir())], 600)
    archive, worksheet = bench.scratch / "download.zip", bench.scratch / "worksheet.csv"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for number, (_, _, source) in enumerate(made, 1):
            files.writestr(f"Sample {number}_{number}_assignsubmission_file/Triangle.java", source)
    students = [f"Participant {number},Sample {number},,10.00\n" for number in range(1, len(made) + 1)]
    worksheet.write_text("".join(["Identifier,Full name,Grade,Maximum grade\n", *students]))
    command: list[str | Path] = [bench.binary, "grade", TRIANGLE, archive, "--format", "json"]
    command += ["--out", bench.scratch / "report", "--gradebook", worksheet]

    def with_cache(number: int) -> Run:
        return run(["env", f"HOWWRONG_CACHE={bench.scratch}/cache-{number}", *command])

    def rows() -> Rows:
        _, _, cold, _, _ = sorted(map(with_cache, range(5)), key=lambda each: each.seconds)
        marks, warm = bench.grade(TRIANGLE, archive), with_cache(0)
        for paged, plain in zip(cold.output["submissions"], marks.output["submissions"], strict=True):
            # Only a run with pages looks for repairs.
            require_same(plain["id"], {**paged, "repair": None}, {**plain, "repair": None})
        require_same("stored results", warm.output, cold.output)
        for title, graded in [("marks alone", marks), ("with pages and a gradebook", cold), ("the same again", warm)]:
            yield [title, exact([graded]), *cost([graded])]

    table("A Moodle download of 600 distinct triangle submissions", ["", "exact", "ms", "peak MB"], rows())


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "triangles": triangles,
    "peers": peers.compare,
    "search": search,
    "mutants": many_mutants,
    "scale": scale,
    "java": java,
    "hints": hints.measure,
    "download": download,
    "sheet": sheet.measure,
    "site": practice.measure,
    "class": classroom.measure,
}


def built() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "howwrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--bin", type=Path, help="the binary to measure (default: a release build made now)")
    parser.add_argument("--timeout", type=float, default=8, help="seconds for a peer on one row (default: 8)")
    parser.add_argument("--mutants", type=int, default=2000, help="how many to grade (default: 2000)")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((arguments.bin or built()).resolve(), Path(scratch), arguments.timeout, arguments.mutants)
        for name in arguments.sections or SECTIONS:
            SECTIONS[name](bench)


if __name__ == "__main__":
    main()
