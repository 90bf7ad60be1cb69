"""Reads the two runs that regenerate.sh left, and puts their figures into words."""
import csv
import math
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUNS = (HERE, HERE / "rerun")
PEER = "the fastest of Chipmunk2D's indexes"
SKIPPED = "not timed"

Row = dict[str, str]
Rows = dict[str, Row]  # the timed rows of one parameter set in one run, by algorithm


@cache
def read(run: Path, table: str) -> list[Row]:
    path = run / f"{table}.csv"
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        if row["verdict"] == "fail":
            sys.exit(f"{path}: {row['algorithm']} failed its check on {row['scenario']}")
    return rows


def number(value: float, digits: int = 2) -> str:
    rounded = float(f"{value:.{digits}g}")
    decimals = digits - 1 - math.floor(math.log10(rounded)) if rounded > 0 else 0
    return f"{rounded:,.{max(decimals, 0)}f}"


def scaled(value: float, units: Sequence[str]) -> str:
    if value < 995 or len(units) == 1:
        return f"{number(value)} {units[0]}"
    return scaled(value / 1000, units[1:])


def duration(ns: float) -> str:
    return scaled(ns, ("ns", "µs", "ms", "s"))


def agreed(one: float, other: float) -> str:
    """Returns the digits that both give or, if those would misstate either by a tenth, the range."""
    low, high = sorted((one, other))
    if number(low) == number(high):
        return number(low)
    rough = float(f"{low:.1g}")
    if rough == float(f"{high:.1g}") and 0.9 * high <= rough <= 1.1 * low:
        return f"about {number(rough, 1)}"
    return f"{number(low)}–{number(high)}"


def frame(row: Row) -> float:
    return float(row["ns_per_frame"])


def timed_rows(run: Path, table: str, wanted: Row) -> Rows:
    found = [row for row in read(run, table)
             if all((row.get(key) or parameters(row).get(key)) == value for key, value in wanted.items())]
    if not found:
        sys.exit(f"{run / table}.csv has no row with {wanted}")
    # A set that changes further keys is another scene.
    plainest = min((row["params"] for row in found), key=len)
    rows = {row["algorithm"]: row for row in found if row["params"] == plainest and row["ns_per_frame"]}
    peers = [row for name, row in rows.items() if name.startswith("chipmunk-")]
    return rows | ({PEER: min(peers, key=frame)} if peers else {})


def parameters(row: Row) -> Row:
    return {key: value for key, _, value in (part.partition("=") for part in row["params"].split(";"))}


def unless_skipped(words: Callable[[], str], subject: object) -> str:
    try:
        return words()
    except KeyError as missing:
        print(f"{subject}: {missing} has no time; raise that step's --timeout", file=sys.stderr)
        return SKIPPED


class Scene:
    """One parameter set in both runs. Each of `filters` is COLUMN=VALUE or PARAMETER=VALUE."""

    def __init__(self, scenario: str, *filters: str, table: str = "timings") -> None:
        self.wanted = {"scenario": scenario} | dict(part.split("=", 1) for part in filters)
        self.runs = [timed_rows(run, table, self.wanted) for run in RUNS]

    def first(self, algorithm: str, words: Callable[[Row], str]) -> str:
        return unless_skipped(lambda: words(self.runs[0][algorithm]), self.wanted)

    def time(self, algorithm: str, column: str = "ns_per_frame") -> str:
        return self.first(algorithm, lambda row: duration(float(row[column])))

    def share(self, algorithm: str, column: str = "missed") -> str:
        return self.first(algorithm, lambda row: percent(float(row[column]) / float(row["hits"])))

    def both(self, figure: Callable[[Rows], float]) -> str:
        return unless_skipped(lambda: agreed(*map(figure, self.runs)), self.wanted)

    def ratio(self, above: str, below: str) -> str:
        return self.both(lambda rows: frame(rows[above]) / frame(rows[below]))

    def over(self, other: "Scene", algorithm: str) -> str:
        """Returns the ratio of an algorithm's time here to its time in the other scene."""
        ratios = (frame(own[algorithm]) / frame(theirs[algorithm])
                  for own, theirs in zip(self.runs, other.runs))
        return unless_skipped(lambda: agreed(*ratios), self.wanted)


def percent(share: float) -> str:
    return f"{number(100 * share)}%" if share > 0 else "0"


def crossing(points: Sequence[tuple[float, float]]) -> float:
    """Takes sizes with a lead at each, and returns the size from which the lead stays positive.

    That is 0 if it always is, and infinite if it is not at the end. A scan's time is linear in the
    belts, so the lead is taken to be linear between two sizes.
    """
    if points[-1][1] <= 0:
        return math.inf
    for (size, lead), (next_size, next_lead) in reversed(list(zip(points, points[1:]))):
        if lead <= 0:
            return size + (next_size - size) * -lead / (next_lead - lead)
    return 0
