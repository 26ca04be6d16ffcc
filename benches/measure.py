"""Runs and times whole processes, and prints the results as Markdown."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CASES = ROOT / "tests" / "cases"
OWN_CASES = ROOT / "benches" / "cases"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: Any
    """What the process printed, read as JSON."""


class Unfinished(Exception):
    """A process failed or ran out of time. The message fits a table's cell."""


def run(command: Sequence[str | Path], timeout: float = 600) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, start_new_session=True)
        timer = threading.Timer(timeout, os.killpg, [process.pid, signal.SIGKILL])
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds >= timeout:
            raise Unfinished(f"> {milliseconds(timeout)}")
        if process.returncode:
            errors.seek(0)
            lines = errors.read().decode(errors="replace").strip().splitlines()
            raise Unfinished(lines[-1] if lines else f"exit status {process.returncode}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, json.load(output))


def fastest(attempt: Callable[[], Run]) -> Run:
    """The best of up to nine runs, or of as many as start within a second."""
    runs = [attempt()]
    while len(runs) < 9 and sum(each.seconds for each in runs) < 1:
        runs.append(attempt())
    return min(runs, key=lambda each: each.seconds)


@dataclass(frozen=True)
class Bench:
    binary: Path
    scratch: Path
    timeout: float
    """For a peer, on one row."""
    mutants: int

    def grade(self, exercise: Path, submissions: Path, *flags: str) -> Run:
        return run([self.binary, "grade", exercise, submissions, "--format", "json", "--no-cache", *flags])

    def with_inputs(self, exercise: Path, inputs: str) -> Path:
        """A copy of the exercise over another domain."""
        copy = Path(tempfile.mkdtemp(dir=self.scratch), exercise.name)
        shutil.copytree(exercise, copy)
        head, _ = (exercise / "exercise.toml").read_text().split("[inputs]")
        (copy / "exercise.toml").write_text(f"{head}[inputs]\n{inputs}\n")
        return copy


def jvm_truth(exercise: Path, submissions: Path, *flags: str) -> Run:
    return run([ROOT / "tools" / "jvm-truth", exercise, submissions, *flags])


def counts(graded: Run) -> dict[str, str | None]:
    """Each submission's exact count of failing inputs, where it has one."""
    return {
        each["id"]: each["failing"]["lower"] if each["failing"] and each["failing"]["exact"] else None
        for each in graded.output["submissions"]
    }


def jvm_counts(truth: Run) -> dict[str, str | None]:
    return {name: each["failing"] for name, each in truth.output["submissions"].items()}


def require_same(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the results differ:\n{ours}\n{theirs}")


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.01 else 0}f}"


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 1 else 2}f}×"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n| --- |{' ---: |' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
