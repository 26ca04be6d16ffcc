"""How long the practice site takes to answer: when idle, and when a whole class sends an attempt at once."""

import asyncio
import json
import math
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import ROOT, Bench, milliseconds, table

EXERCISE = "/api/exercises/07-triangle"
STUDENTS = 100
ENDLESS = 5
IDLE_ATTEMPTS = 20
SAMPLES = sorted((ROOT / "exercises" / "07-triangle" / "samples").glob("*.java"))


def ordinary(number: int) -> str:
    """A sample with a special case of its own, so that no two students send the same program."""
    head, body = SAMPLES[number % len(SAMPLES)].read_text().split("int c) {", 1)
    return f"{head}int c) {{ if (a == {number % 97} && b == {number // 2}) return 4; {body}"


def endless(number: int) -> str:
    loops = [
        "while (a >= 0) { b++; }",
        "while (a != b) { a += 2; }",
        "while (a + b > c) { }",
        "for (int i = 0; i < c; i--) { b += i; }",
        "while (a > 0) { b = b * 31 + c; }",
    ]
    return f"static int classify(int a, int b, int c) {{ {loops[number % len(loops)]} return b == c ? 2 : 4; }}"


@dataclass(frozen=True)
class Answer:
    status: int
    body: Any
    seconds: float


async def ask(port: int, route: str, token: str = "", source: str = "") -> Answer:
    body = json.dumps({"source": source})
    headers = f"Host: bench\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(body)}\r\nConnection: close"
    start = time.perf_counter()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"{route} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
    head, text = (await reader.read()).split(b"\r\n\r\n", 1)
    writer.close()
    return Answer(int(head.split()[1]), json.loads(text), time.perf_counter() - start)


async def enrol(port: int) -> str:
    token: str = (await ask(port, "POST /api/students")).body["token"]
    await ask(port, f"GET {EXERCISE}", token)
    return token


async def practise(port: int, token: str, source: str) -> tuple[Answer, Answer]:
    """Sends an attempt and then asks for its hints, as the page does."""
    first = await ask(port, f"POST {EXERCISE}/attempts", token, source)
    return first, await ask(port, f"POST {EXERCISE}/hints", token)


def row(title: str, answers: Sequence[Answer]) -> Sequence[object]:
    times = sorted(answer.seconds for answer in answers)
    graded = sum(
        answer.status == 200 and answer.body["advice"]["hints"][0]["problem"] is None for answer in answers
    )
    figures = [statistics.median(times), times[math.ceil(0.95 * len(times)) - 1], times[-1]]
    return [title, len(answers), len(answers) - graded, *map(milliseconds, figures)]


async def lesson(port: int) -> list[Sequence[object]]:
    tokens = [await enrol(port) for _ in range(STUDENTS)]
    idle = [await practise(port, tokens[0], ordinary(STUDENTS + number)) for number in range(IDLE_ATTEMPTS + 1)]
    # The endless loops are sent first, where they can do most harm.
    sources = [endless(number) if number < ENDLESS else ordinary(number) for number in range(STUDENTS)]
    busy = await asyncio.gather(*(practise(port, token, source) for token, source in zip(tokens, sources)))
    return [
        row("the server's first attempt", [idle[0][0]]),
        row("attempts, one at a time", [first for first, _ in idle[1:]]),
        row("their further hints", [hints for _, hints in idle[1:]]),
        row("attempts, all at once", [first for first, _ in busy]),
        row("the endless loops among them", [first for first, _ in busy[:ENDLESS]]),
        row("their further hints, all at once", [hints for _, hints in busy]),
    ]


def measure(bench: Bench) -> None:
    command: list[str | Path] = [bench.binary, "serve", "--port", "0", "--data", bench.scratch / "practice"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            rows = asyncio.run(lesson(int(server.stdout.readline().strip("/\n").rsplit(":", 1)[1])))
        finally:
            server.kill()
    table("The practice site (ms)", ["requests", "sent", "lost", "median", "95th percentile", "slowest"], rows)
