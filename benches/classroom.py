"""A signed-in class sends its attempts at once, and the server is then killed with SIGKILL."""

import asyncio
import contextlib
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import Bench, require_same, table
from practice import Answer, ask, ordinary, row

STUDENTS = 300
EXERCISE = "/api/exercises/week.triangle"
SHEET = 'title = "Week"\n\n[[exercises]]\nshipped = "triangle"\npoints = 10\n'


@dataclass(frozen=True)
class Site:
    port: int
    tokens: list[str]


@contextlib.contextmanager
def serving(binary: Path, folder: Path) -> Iterator[Site]:
    command: list[str | Path] = [binary, "serve", "week", "--roster", "roster.csv", "--port", "0", "--data", "work"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            greeting = ""
            while "/teacher/" not in greeting and (line := server.stdout.readline()):
                greeting += line
            links = re.findall(r":(\d+)/#sign-in=(\w+)", greeting)
            yield Site(int(links[0][0]), [token for _, token in links])
        finally:
            server.kill()


async def submit(site: Site, sources: Sequence[str]) -> list[Answer]:
    """Everyone opens the exercise, and then all check their code in the same instant and wait for their hints."""
    for token in site.tokens:
        await ask(site.port, f"GET {EXERCISE}", token)

    async def check(token: str, source: str) -> Answer:
        answer = await ask(site.port, f"POST {EXERCISE}/attempts", token, source)
        hints.append(asyncio.create_task(ask(site.port, f"POST {EXERCISE}/hints", token)))
        return answer

    hints: list[asyncio.Task[Answer]] = []
    answers = await asyncio.gather(*map(check, site.tokens, sources))
    for waiting in hints:
        waiting.cancel()
    return answers


async def kept(site: Site) -> list[list[str]]:
    works = [(await ask(site.port, f"GET {EXERCISE}", token)).body["work"] for token in site.tokens]
    return [[attempt["source"] for attempt in work["attempts"]] for work in works]


def measure(bench: Bench) -> None:
    folder = bench.scratch / "classroom"
    (folder / "week").mkdir(parents=True)
    (folder / "week" / "sheet.toml").write_text(SHEET)
    (folder / "roster.csv").write_text("name,id\n" + "".join(f"Sample Student,{id}\n" for id in range(STUDENTS)))
    sources = [ordinary(number) for number in range(STUDENTS)]
    with serving(bench.binary, folder) as site:
        answers = asyncio.run(submit(site, sources))
    with serving(bench.binary, folder) as site:
        found = asyncio.run(kept(site))
    require_same("attempts after SIGKILL", found, [[source] for source in sources])
    header = ["requests", "sent", "lost", "median", "95th percentile", "slowest", "kept after SIGKILL"]
    table("A signed-in class (ms)", header, [[*row("attempts, all at once", answers), sum(map(len, found))]])
