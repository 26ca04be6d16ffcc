"""Seeded, distinct, compiling mutants of Java submissions."""

import random
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|>>>?=?|<<=?|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=?|\s+|."""
)
KIN = [
    ["<", "<=", ">", ">=", "==", "!="],
    ["+", "-"],
    ["*", "/", "%"],
    ["+=", "-=", "="],
    ["++", "--"],
    ["&&", "||"],
    ["&", "|", "^"],
    ["<<", ">>", ">>>"],
    ["true", "false"],
    ["min", "max"],
    ["MIN_VALUE", "MAX_VALUE"],
]
DECLARED = re.compile(r"\b(?:int|long|char|boolean) (\w+) *[=,;:)]")


def replacements(token: str, variables: Sequence[str]) -> list[str]:
    if token.isdigit():
        return [str(int(token) + 1), str(abs(int(token) - 1))]
    return [other for family in [variables, *KIN] if token in family for other in family if other != token]


def choices(tokens: Sequence[str]) -> dict[int, list[str]]:
    """For each operator, constant or use of a variable, by its position, what may replace it."""
    variables = sorted(set(DECLARED.findall("".join(tokens))))
    is_declaration = [False, False, *(token in ("int", "long", "char", "boolean") for token in tokens)]
    found = {at: replacements(token, variables) for at, token in enumerate(tokens) if not is_declaration[at]}
    return {at: others for at, others in found.items() if others}


def mutate(source: str, rng: random.Random) -> str:
    """Changes one or two tokens. Comments are dropped."""
    tokens = [token for token in TOKEN.findall(source) if not token.startswith(("//", "/*"))]
    places = choices(tokens)
    for at in rng.sample(list(places), min(len(places), rng.choice([1, 1, 2]))):
        tokens[at] = rng.choice(places[at])
    return "".join(tokens)


def single_edits(source: str, count: int) -> list[tuple[int, str]]:
    """Up to `count` sources with one token changed, each with the line of that token. Some do not compile."""
    rng, tokens = random.Random(1), TOKEN.findall(source)
    places = choices(tokens)
    edits = [("".join(tokens[:at]), rng.choice(others), "".join(tokens[at + 1 :])) for at, others in places.items()]
    return [(edit[0].count("\n") + 1, "".join(edit)) for edit in rng.sample(edits, min(count, len(edits)))]


def compiling(sources: Sequence[str]) -> list[bool]:
    """Whether javac accepts each source, from one run in which each has a package to itself."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"M{number}.java") for number in range(len(sources))]
        for file, source in zip(files, sources):
            file.write_text(f"package {file.stem}; " + re.sub(r"\bpublic (final )?class\b", "class", source))
        flags = ["-proc:none", "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=FLOW", "-XDshould-stop.ifNoError=FLOW"]
        # A syntax error anywhere hides all other errors, so go on until what is left passes.
        accepted = set(files)
        while (result := javac([*flags, *sorted(accepted)])).returncode:
            rejected = {Path(path) for path in re.findall(r"^(.*\.java):\d+: error", result.stderr, re.MULTILINE)}
            if not rejected:
                raise SystemExit(result.stderr)
            accepted -= rejected
        return [file in accepted for file in files]


def javac(arguments: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    command = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def make(parents: Sequence[tuple[str, Path]], count: int) -> list[tuple[str, str, str]]:
    """Mutants of the parents, which come with their exercises' names, as (exercise, id, source) in a random order."""
    rng = random.Random(1)
    texts = [(exercise, path.stem, path.read_text()) for exercise, path in parents]
    seen: set[str] = set()
    made: list[tuple[str, str, str]] = []
    while len(made) < count:
        batch: list[tuple[str, str, str]] = []
        while len(batch) < (count - len(made)) * 3 // 2 + 10:
            exercise, name, text = rng.choice(texts)
            if (source := mutate(text, rng)) not in seen and source != text:
                seen.add(source)
                batch.append((exercise, f"{name}-{len(seen)}", source))
        made += [mutant for mutant, ok in zip(batch, compiling([source for _, _, source in batch])) if ok]
    return made[:count]


def write(mutants: Sequence[tuple[str, str, str]], folder: Path) -> Path:
    """Makes a folder of submissions for each exercise."""
    for exercise, name, source in mutants:
        (folder / exercise).mkdir(parents=True, exist_ok=True)
        (folder / exercise / f"{name}.java").write_text(source)
    return folder
