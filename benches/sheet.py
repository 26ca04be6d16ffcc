"""A week's sheet of ten exercises, graded for 600 students from one download."""

import json
import random
import re
import resource
import subprocess
import tempfile
import time
import zipfile
from collections import Counter
from io import BytesIO
from pathlib import Path
from typing import Any

import mutants
from measure import ROOT, Bench, table

STUDENTS = 600
# Eight methods, and two programs with a `main` each.
EXERCISES = [
    "03-letter-grade",
    "04-leap-year",
    "07-triangle",
    "09-sum-of-range",
    "10-count-digits",
    "15-count-vowels",
    "16-palindrome",
    "20-largest-item",
    "32-hours-minutes-seconds",
    "33-sum-until-zero",
]
MUTATED = 0.25


def solution(samples: list[str], student: int, number: int, rng: random.Random) -> str:
    """A sample, or a mutant of one, which need not compile. Each is a different text, so that none is graded once for all."""
    source = rng.choice(samples)
    if rng.random() < MUTATED:
        source = mutants.mutate(source, rng)
    return f"// Sample {student}\n" + re.sub(r"\bSolution\b", f"Ex{number}", source)


def write(folder: Path, students: int) -> None:
    """Writes sheet.toml, worksheet.csv, and download.zip with a zip for each student."""
    items = [f'[[exercises]]\nshipped = "{name}"\npoints = 10\n' for name in EXERCISES]
    (folder / "sheet.toml").write_text("".join(['title = "Week"\n', *items]))
    rows = [f"Participant {student},Sample {student},,100.00\n" for student in range(1, students + 1)]
    (folder / "worksheet.csv").write_text("".join(["Identifier,Full name,Grade,Maximum grade\n", *rows]))
    samples = [[path.read_text() for path in sorted(ROOT.glob(f"exercises/{name}/samples/*"))] for name in EXERCISES]
    rng = random.Random(1)
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for student in range(1, students + 1):
            with zipfile.ZipFile(upload := BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
                for number, sources in enumerate(samples, 1):
                    files.writestr(f"week/src/Ex{number}.java", solution(sources, student, number, rng))
            download.writestr(f"Sample {student}_{student}_assignsubmission_file/week.zip", upload.getvalue())


def resident_megabytes(process: int) -> float:
    """Of a process and all below it, since grading is done in workers. Pages that they share count once."""
    try:
        own = re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        children = " ".join(path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children"))
    except OSError:
        return 0
    return sum(map(int, own)) / 1024 + sum(resident_megabytes(int(child)) for child in children.split())


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def watched(command: list[str | Path]) -> tuple[Any, list[str]]:
    """What it printed, with its seconds, its CPU seconds and its peak megabytes."""
    with tempfile.TemporaryFile() as output:
        start, cpu_start, peak = time.perf_counter(), cpu_seconds(), 0.0
        process = subprocess.Popen(command, stdout=output)
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.05)
        if process.returncode:
            raise SystemExit(f"{command}: exit status {process.returncode}")
        cost = [f"{time.perf_counter() - start:.1f}", f"{cpu_seconds() - cpu_start:.1f}", f"{peak:.0f}"]
        output.seek(0)
        return json.load(output), cost


def measure(bench: Bench, students: int = STUDENTS) -> None:
    folder = Path(tempfile.mkdtemp(dir=bench.scratch))
    write(folder, students)
    command: list[str | Path] = [bench.binary, "grade", folder, folder / "download.zip"]
    results, cost = watched([*command, "--format", "json", "--no-cache"])
    verdicts = Counter(answer["verdict"] for student in results["students"] for answer in student["exercises"])
    if verdicts[None] or verdicts.total() != students * len(EXERCISES):
        raise SystemExit(f"some solutions were not found: {verdicts}")
    row = [", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common()), *cost]
    title = f"A sheet: {students} students by {len(EXERCISES)} exercises, marks alone"
    table(title, ["verdicts", "seconds", "CPU seconds", "peak MB"], [row])
