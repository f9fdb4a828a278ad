#!/usr/bin/env python3
"""Times everything on docs/performance.md in one run, and writes its tables and its plot.

    scripts/measure.py PROGRAM PUBLIC [--peer JOB:NAME=COMMAND]... [--rounds N]

PUBLIC is a folder with the public sets in `corpora`, `shapes` and `ratings`. The script needs
the Python package, built from the same code.

A peer is a shell command, with {} for a file and for the job `shapes` {flags} for its shape. If it
prints a last line such as `1.23 us`, that is its time for each puzzle. Otherwise its process is
timed. The jobs are solve, pencilmarks, shapes, se, generate, near-1-1, near-2-1, relabel-2 and
minimize.
"""

import argparse
import csv
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

import ninefold

ROOT = Path(__file__).resolve().parents[1]
# Each set's file, how many puzzles it is enlarged to, and how many of those a peer gets.
SETS = {
    "kaggle-20k": ("kaggle-20k.csv", 1_000_000, 60_000),
    "controlled-bias": ("controlled-bias.txt", 500_000, 30_000),
    "17-clue": ("17-clue.txt", 500_000, 30_000),
    "diabolical": ("diabolical.txt", 500_000, 30_000),
    "top1465": ("top1465.txt", 200_000, 10_000),
    "hardest-11plus": ("hardest-11plus.txt", 50_000, 2_000),
    "hardest-1106": ("hardest-1106.txt", 30_000, 1_200),
    "serg-multiple": ("serg-multiple.txt", 300_000, 30_000),
}
# Each shape's file, its flags, and how many copies of each puzzle make a large file.
SHAPES = {
    "diagonal": ("diagonal", "--variant diagonal", 2000),
    "windoku": ("windoku", "--variant windoku", 1000),
    "9x9 jigsaw": ("jigsaw-9", "", 0),
    "non-consecutive, sparse": ("non-consecutive", "--variant non-consecutive", 0),
    "12x12": ("box-3x4", "--box 3x4", 2000),
    "16x16, mixed": ("box-4x4", "--box 4x4", 500),
    "16x16, hard": ("box-4x4-hard", "--box 4x4", 0),
    "25x25, first solution": ("box-5x5", "--box 5x5 --limit 1", 0),
}
BACKENDS = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "portable": "portable"}

Table = list[list[str]]
# Measures something once, in microseconds for each puzzle.
Timer = Callable[[], float]


class Machine:
    """The program, its peers, and a folder for their files."""

    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.program = shlex.quote(str(arguments.program.resolve()))
        self.public: Path = arguments.public.resolve()
        self.rounds: int = arguments.rounds
        self.folder = folder
        self.peers: dict[str, dict[str, str]] = {}
        for peer in arguments.peer:
            job, _, rest = peer.partition(":")
            name, _, command = rest.partition("=")
            self.peers.setdefault(job, {})[name] = command

    def shell(self, command: str) -> str:
        done = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"{command}: exit {done.returncode}\n{done.stderr}")
        return done.stdout

    def run(self, arguments: str) -> str:
        return self.shell(f"{self.program} {arguments}")

    def data(self, name: str) -> str:
        return shlex.quote(str(self.public / name))

    def puzzles(self, file: str) -> list[str]:
        return self.run(f"solve {file} --columns puzzle --no-header").split()

    def write(self, name: str, lines: Iterable[str]) -> str:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))
        return name

    def lines(self, name: str) -> list[str]:
        return (self.folder / name).read_text().split()

    def enlarge(self, name: str, file: str, count: int) -> None:
        """Makes random symmetries of a set, in an order of which any start is a fair sample."""
        puzzles = self.puzzles(self.data(f"corpora/{file}"))
        self.write(name, puzzles)
        copies = self.run(f"shuffle {name} --seed 1 --copies {-(-count // len(puzzles))}").split()
        order = np.random.default_rng(1).permutation(len(copies))[:count]
        self.write(name, (copies[index] for index in order))

    def timer(self, command: str, puzzles: int) -> Timer:
        def once() -> float:
            # Replacing a file would add the time to free the old one.
            for output in self.folder.glob("out.*"):
                output.unlink()
            start = time.perf_counter()
            printed = self.shell(command)
            elapsed = time.perf_counter() - start
            own_clock = re.search(r"^([\d.]+) us\n?\Z", printed[-100:], re.MULTILINE)
            return float(own_clock[1]) if own_clock else 1e6 * elapsed / puzzles

        return once

    def ours(self, arguments: str, puzzles: int, threads: int = 1) -> Timer:
        return self.timer(f"{self.program} {arguments} --threads {threads} >/dev/null", puzzles)

    def in_solver(self, arguments: str) -> Timer:
        """The mean of the column nanos."""
        command = f"solve {arguments} --threads 1 --columns nanos --no-header"
        return lambda: float(np.mean([int(nanos) for nanos in self.run(command).split()])) / 1e3

    def theirs(self, job: str, file: str, puzzles: int, flags: str = "") -> list[Timer]:
        commands = self.peers.get(job, {}).values()
        filled = (command.replace("{}", file).replace("{flags}", flags) for command in commands)
        return [self.timer(command, puzzles) for command in filled]

    def names(self, job: str) -> list[str]:
        return list(self.peers.get(job, {}))

    def best(self, timers: list[Timer], rounds: int | None = None) -> list[float]:
        """The best of several rounds, in which the timers take turns."""
        times = [[timer() for timer in timers] for _ in range(rounds or self.rounds)]
        return [min(column) for column in zip(*times, strict=True)]

    def has(self, backend: str) -> bool:
        command = f"{self.program} generate --seed 1 --backend {backend}"
        return subprocess.run(command, shell=True, capture_output=True).returncode == 0


def figure(value: float, digits: int = 3) -> str:
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def beside(ours: float, peers: list[float]) -> str:
    """Our time, and how many times as fast that is as the fastest peer."""
    return figure(ours) + (f" ({figure(min(peers) / ours, 2)}x)" if peers else "")


def duration(micros: float) -> str:
    size, unit = (1e6, "s") if micros >= 1e6 else (1e3, "ms") if micros >= 1e3 else (1, "µs")
    return f"{figure(micros / size, 2)} {unit}"


def solving(machine: Machine) -> dict[str, Table]:
    backends = [backend for backend in BACKENDS if machine.has(backend)]
    titles = [BACKENDS[backend] for backend in backends]
    batches = [["set", *machine.names("solve"), *titles]]
    alone = [["set", *titles]]
    leads = {}
    for name, (_, count, few) in SETS.items():
        head = machine.write("head.txt", machine.lines(name)[:few])
        theirs = machine.theirs("solve", head, few)
        whole = [machine.ours(f"solve {name} --backend {backend}", count) for backend in backends]
        single = [machine.in_solver(f"{head} --timing exact --backend {own}") for own in backends]
        times = machine.best(theirs + whole + single)
        peers, ours = times[: len(theirs)], times[len(theirs) :]
        cells = [beside(own, peers) for own in ours]
        batches.append([name, *map(figure, peers), *cells[: len(backends)]])
        alone.append([name, *cells[len(backends) :]])
        if peers:
            leads[name] = [min(peers) / own for own in ours[: len(backends)]]
    if leads:
        (ROOT / "docs/speed.svg").write_text(plot(leads, titles, machine.names("solve")))
    return {"batches": batches, "alone": alone}


def plot(leads: dict[str, list[float]], series: list[str], peers: list[str]) -> str:
    """A group of bars for each set."""
    colours = ["#0072B2", "#D55E00", "#009E73"]
    left, top, bar = 120, 36, 12
    group = bar * (len(series) + 1)
    scale = 590 / max(max(ratios) for ratios in leads.values())
    bottom = top + group * len(leads)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{bottom + 30}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<text x="{left}" y="{bottom + 16}">times as fast as the fastest of {", ".join(peers)}; '
        "the line is at 1</text>",
    ]
    for index, name in enumerate(series):
        x = left + 110 * index
        parts.append(f'<rect x="{x}" y="10" width="12" height="12" fill="{colours[index]}"/>')
        parts.append(f'<text x="{x + 18}" y="20">{name}</text>')
    for row, (name, ratios) in enumerate(leads.items()):
        y = top + group * row
        parts.append(f'<text x="{left - 8}" y="{y + group // 2}" text-anchor="end">{name}</text>')
        for index, ratio in enumerate(ratios):
            width, at = round(scale * ratio), y + bar * index
            size = f'width="{width}" height="{bar - 1}"'
            parts.append(f'<rect x="{left}" y="{at}" {size} fill="{colours[index]}"/>')
            parts.append(f'<text x="{left + width + 4}" y="{at + 10}">{figure(ratio, 2)}</text>')
    parts.append(f'<path d="M{left + round(scale)} {top - 4}V{bottom}" stroke="#444"/>')
    return "\n".join([*parts, "</svg>\n"])


def strategies(machine: Machine) -> dict[str, Table]:
    sets = ["controlled-bias", "17-clue", "hardest-11plus"]
    named = ["default", "locked", "crook", "groups", "singles", "propagate", "dlx", "sat"]
    named += ["locked+xy-wing", "locked+chains"]
    table = [["strategy", *sets], *([f"`{name}`"] for name in named)]
    for name in sets:
        head = machine.write("head.txt", machine.lines(name)[:4096])
        flags = " ".join(f"--strategy {strategy}" for strategy in named)
        rows = csv.DictReader(io.StringIO(machine.run(f"compare {head} {flags} --format csv")))
        for cells, row in zip(table[1:], rows, strict=True):
            cells.append(figure(float(row["mean_nanos"]) / 1e3, 2))
    return {"strategies": table}


def ratings(machine: Machine) -> dict[str, Table]:
    costs = [["work", "set", "time per puzzle"]]
    for arguments, name, count in [
        ("solve --columns grade", "diabolical", 200_000),
        ("solve --columns te_depth", "diabolical", 50_000),
        ("solve --columns te_depth", "hardest-11plus", 2_000),
        ("solve --columns redundant", "diabolical", 30_000),
        ("solve --columns effort", "diabolical", 10_000),
        ("solve --columns braid", "controlled-bias", 5_000),
        ("solve --columns bxb", "hardest-11plus", 50),
        ("steps", "kaggle-20k", 20_000),
        ("steps", "controlled-bias", 3_000),
        ("canon", "17-clue", 50_000),
    ]:
        head = machine.write("head.txt", machine.lines(name)[:count])
        (micros,) = machine.best([machine.ours(f"{arguments} {head}", count)])
        costs.append([f"`{arguments.removeprefix('solve --columns ')}`", name, duration(micros)])

    explainer = [["set", *machine.names("se"), "ninefold"]]
    for name, file, step in [
        ("controlled-bias", "corpora/controlled-bias.txt", 10),
        ("a spread up to 9.2", "ratings/explainer.csv", 10),
        ("from 9.3 to 11.9", "ratings/explainer-hard.csv", 10),
    ]:
        puzzles = machine.puzzles(machine.data(file))[::step]
        head = machine.write("head.txt", puzzles)
        ours = machine.ours(f"solve {head} --columns se", len(puzzles))
        *peers, own = machine.best([*machine.theirs("se", head, len(puzzles)), ours], rounds=2)
        explainer.append([name, *map(figure, peers), beside(own, peers)])
    return {"ratings": costs, "se": explainer}


def making(machine: Machine) -> dict[str, Table]:
    seeds = machine.write("seeds.txt", machine.lines("controlled-bias")[:3])
    rich = machine.write(
        "rich.txt", machine.puzzles(shlex.quote(str(ROOT / "corpora/easy.txt")))[:1]
    )
    table = [["work", "fastest peer", "ninefold", "times as fast"]]
    for title, job, arguments, file, count in [
        ("`generate`, for each puzzle", "generate", "generate -n 20000 --seed 1", "", 20_000),
        ("`generate --clues 21`", "", "generate -n 100 --clues 21 --seed 1", "", 100),
        ("`generate --box 4x4`", "", "generate -n 4 --box 4x4 --seed 1", "", 4),
        (
            "`near --remove 1 --add 1`, for each seed",
            "near-1-1",
            "near --remove 1 --add 1",
            seeds,
            3,
        ),
        ("`near --remove 2 --add 1`", "near-2-1", "near --remove 2 --add 1", seeds, 3),
        ("`near --remove 2 --add 2`", "", "near --remove 2 --add 2", seeds, 3),
        ("`near --relabel 2`", "relabel-2", "near --relabel 2", seeds, 3),
        ("`minimize`, of 36 clues", "minimize", "minimize", rich, 1),
    ]:
        ours = machine.ours(f"{arguments} {file}", count)
        *peers, own = machine.best([*machine.theirs(job, file, count), ours], rounds=2)
        if peers:
            peer = f"{machine.names(job)[peers.index(min(peers))]}, {duration(min(peers))}"
            table.append([title, peer, duration(own), figure(min(peers) / own, 2)])
        else:
            table.append([title, "", duration(own), ""])
    return {"making": table}


def shapes(machine: Machine) -> dict[str, Table]:
    table = [["set", *machine.names("shapes"), "ninefold", "in a large file"]]
    for name, (stem, flags, copies) in SHAPES.items():
        file = machine.data(f"shapes/{stem}.csv")
        count = len(machine.puzzles(f"{file} {flags}"))
        theirs = machine.theirs("shapes", file, count, flags)
        *peers, own = machine.best([*theirs, machine.in_solver(f"{file} {flags}")], rounds=2)
        large = ""
        if copies:
            bare = machine.write("bare.txt", machine.puzzles(f"{file} {flags}"))
            machine.run(f"shuffle {bare} {flags} --copies {copies} --seed 1 -o large.txt")
            (micros,) = machine.best([machine.ours(f"solve large.txt {flags}", count * copies)])
            large = figure(micros)
        table.append([name, *map(figure, peers), beside(own, peers), large])

    marks = [["set", *machine.names("pencilmarks"), "ninefold"]]
    for name, source, copies in [
        ("Tom Dillon's, 20 hard ones", machine.data("corpora/hard-pencilmarks.txt"), 1),
        ("our `pencilmarks.txt`", shlex.quote(str(ROOT / "corpora/pencilmarks.txt")), 20),
    ]:
        puzzles = machine.puzzles(source) * copies
        file = machine.write("marks.txt", puzzles)
        theirs = machine.theirs("pencilmarks", file, len(puzzles))
        *peers, own = machine.best([*theirs, machine.ours(f"solve {file}", len(puzzles))], rounds=2)
        marks.append([name, *map(figure, peers), beside(own, peers)])
    return {"shapes": table, "pencilmarks": marks}


def formats(machine: Machine) -> dict[str, Table]:
    count = SETS["17-clue"][1]
    for name in ["in.csv", "in.txt.gz", "in.parquet"]:
        machine.run(f"solve 17-clue --columns line,puzzle -o {name}")
    runs = {
        "`--columns status`": "solve 17-clue --columns status",
        "`--format jsonl`": "solve 17-clue --format jsonl",
        "`--top 100 --by guesses`": "solve 17-clue --top 100 --by guesses",
        "CSV in": "solve in.csv",
        "gzip in": "solve in.txt.gz",
        "to a CSV file": "solve 17-clue -o out.csv",
        "the same with `--resume`": "solve 17-clue -o out.csv --resume",
        "from a Parquet file to another": "solve in.parquet -o out.parquet",
    }
    threads = os.cpu_count() or 1
    timers = [machine.ours(arguments, count) for arguments in ["solve 17-clue", *runs.values()]]
    timers.append(machine.ours("solve 17-clue", count, threads))
    plain, *others = machine.best(timers, rounds=2 * machine.rounds)
    titles = [*runs, f"`--threads {threads}`"]
    rows = ([title, f"{own / plain:.2f}"] for title, own in zip(titles, others, strict=True))
    return {"formats": [["run", "time"], *rows]}


def python(machine: Machine) -> dict[str, Table]:
    texts = machine.lines("diabolical")[:200_000]
    grids = ninefold.solve(texts, columns="puzzle", grids=True)["puzzle"]

    def timer(call: Callable[[], object], puzzles: int) -> Timer:
        def once() -> float:
            start = time.perf_counter()
            call()
            return 1e6 * (time.perf_counter() - start) / puzzles

        return once

    calls = {
        "an array of 200,000": timer(
            lambda: ninefold.solve(grids, grids=True, threads=1), len(grids)
        ),
        "a list of 200,000 strings": timer(lambda: ninefold.solve(texts, threads=1), len(texts)),
        "one string": timer(lambda: [ninefold.solve(text) for text in texts[:2000]], 2000),
    }
    times = machine.best(list(calls.values()))
    rows = ([title, figure(own, 2)] for title, own in zip(calls, times, strict=True))
    return {"python": [["`ninefold.solve` of", "µs per puzzle"], *rows]}


def markdown(table: Table) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in table]
    lines.insert(1, "|---|" + "--:|" * (len(table[0]) - 1))
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("program", type=Path)
    parser.add_argument("public", type=Path)
    parser.add_argument("--peer", action="append", default=[], metavar="JOB:NAME=COMMAND")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()

    page = ROOT / "docs/performance.md"
    tables = {}
    with tempfile.TemporaryDirectory() as folder:
        machine = Machine(arguments, Path(folder))
        for name, (file, count, _) in SETS.items():
            machine.enlarge(name, file, count)
        for measure in [solving, strategies, ratings, making, shapes, formats, python]:
            for name, table in measure(machine).items():
                tables[name] = markdown(table)
                print(f"{name}:\n{tables[name]}\n", flush=True)

    # Each table follows a comment with its name.
    place = re.compile(r"<!-- (\w+) -->\n(?:\|.*\n)*")
    page.write_text(
        place.sub(lambda old: f"<!-- {old[1]} -->\n{tables[old[1]]}\n", page.read_text())
    )


if __name__ == "__main__":
    main()
