#!/usr/bin/env python3
"""Writes the figures in README.md and docs/results.md from the CSVs beside this file.

A page marks a place with `<!-- figures: NAME -->` and `<!-- end -->`, and the function of that name
gives the lines between them. With --check, nothing is written, and the exit code is 1 if a page
differs from the CSVs.
"""
import json
import math
import re
import sys
from collections.abc import Callable, Iterable

sys.dont_write_bytecode = True  # results/ is installed whole
from reference import (HERE, PEER, RUNS, Rows, Scene, agreed, crossing, duration, frame, number, percent,
                       read, scaled, unless_skipped)

PAGES = (HERE.parent / "README.md", HERE.parent / "docs" / "results.md")
PLACE = re.compile(r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
BLOCKS: dict[str, Callable[[], list[str]]] = {}


def block(function: Callable[[], list[str]]) -> Callable[[], list[str]]:
    BLOCKS[function.__name__] = function
    return function


def table(header: list[str], body: Iterable[list[str]], text_columns: int = 1) -> list[str]:
    rule = "|" + "---|" * text_columns + "--:|" * (len(header) - text_columns)
    lines = ["| " + " | ".join(cells) + " |" for cells in [header, *body]]
    return [lines[0], rule, *lines[1:]]


def code(*names: str) -> list[str]:
    return [f"`{name}`" for name in names]


def steering(bodies: int) -> Scene:
    return Scene("pairs/steering", f"generate.bodies={bodies}")


def level(width: int) -> Scene:
    return Scene("play/scaling", f"generate.width={width}")


def sprite(width: int) -> Scene:
    return Scene("shapes/sprite-sizes", f"sprites.ball.circle={width}")


@block
def machine() -> list[str]:
    facts = json.loads((HERE / "timings.json").read_text(encoding="utf-8"))
    rough = " **They are from a shortened run, and are rough.**" * (HERE / "rehearsal.txt").exists()
    return [f"Times are for one thread (CPU: {facts['cpu']}; compiler: {facts['compiler']}, "
            f"`{facts['flags']}`).{rough}"]


@block
def answers() -> list[str]:
    belts, boxes, walls = Scene("lookup/thousand"), steering(10000), Scene("tunnel/scatter")
    lines = [
        ("lookup", "Which belt is this object on?", "1,000 belts and bodies", belts, "keyed-grid",
         "dense-simd"),
        ("transport", "Where do the items on belts go?", "a factory of 1,000,000 items",
         Scene("transport/factory"), "segment", "event"),
        ("pairs", "Which boxes overlap?", "10,000 that steer", boxes, "keyed-grid", "sorted-grid"),
        ("tunnel", "Does this fast box hit a wall?", "200,000 moves", walls, "swept-bounds", "swept-walk"),
        ("shapes", "Does this sprite touch the terrain?", "200 of 64 pixels", sprite(64), "naive",
         "bit-rows"),
        ("play", "Can this character run, jump and land?", "10,000 characters", level(256), "keyed-grid",
         "bit-window"),
    ]
    return table(["your question", "a frame of", "start with", "when that is too slow", "speed-up"],
                 ([f"[{question}](docs/problems/{problem}.md)", size, f"`{plain}`: {scene.time(plain)}",
                   f"`{tuned}`: {scene.time(tuned)}", scene.ratio(plain, tuned)]
                  for problem, question, size, scene, plain, tuned in lines), 4) + [
        "",
        f"On those scenes, `keyed-grid` finds a belt {belts.ratio('naive', 'keyed-grid')} times as fast as a "
        f"scan, and `sorted-grid` is {boxes.ratio(PEER, 'sorted-grid')} times as fast as",
        f"Chipmunk2D's best index. Testing only where a move ends misses {walls.share('endpoint')} of the hits on walls."]


@block
def lookup() -> list[str]:
    scene = Scene("lookup/thousand")
    return table(["algorithm", "frame", "speed-up", "without the read", "checks"],
                 ([f"`{name}`", scene.time(name), scene.ratio("naive", name), scene.time(name, "ns_per_tick"),
                   f"{float(row['checks_per_tick']):,.0f}"] for name, row in scene.runs[0].items()))


def overtaking(scenes: dict[int, Scene], scan: str, keyed: str) -> str:
    low, high = sorted(crossing([(belts, frame(scene.runs[run][scan]) - frame(scene.runs[run][keyed]))
                                 for belts, scene in scenes.items()]) for run in range(len(RUNS)))
    if low == 0:
        return f"{max(min(scenes), math.ceil(high))} or fewer" if high < math.inf else "unsettled"
    return f"over {number(min(low, max(scenes)), 3)}" if high == math.inf else agreed(low, high)


@block
def languages() -> list[str]:
    sizes = sorted({int(row["m"]) for row in read(HERE, "languages")})
    scenes = {belts: Scene("lookup/scaling", f"m={belts}", table="languages") for belts in sizes}
    methods = ("naive", "keyed-string", "keyed-best-first")
    body = []
    for language, prefix in (("C", ""), ("Lua 5.4", "lua-"), ("LuaJIT", "luajit-"), ("Node", "node-")):
        scan, *keyed = (prefix + method for method in methods)
        body.append([language, *(scenes[sizes[-1]].time(name) for name in (scan, *keyed)),
                     *(unless_skipped(lambda: overtaking(scenes, scan, name), language) for name in keyed)])
    return table([f"on {sizes[-1]} belts", *code(*methods),
                  *(f"belts from which `{method}` wins" for method in methods[1:])], body)


@block
def transport() -> list[str]:
    remarks = {"lines": "full, fed and drained", "ragged": "mixed kinds, irregular gaps",
               "jammed": "nothing drains", "loops": "a quarter mix speeds",
               "factory": "short runs, every junction"}
    names = ("segment", "gap", "event")
    scenes = {f"`{name}`: {remark}": Scene(f"transport/{name}") for name, remark in remarks.items()}
    return table(["scenario", *code(*names), "`event` over `segment`", "`event` without the read"],
                 ([title, *map(scene.time, names), scene.ratio("segment", "event"),
                   scene.time("event", "ns_per_tick")] for title, scene in scenes.items()))


@block
def arms() -> list[str]:
    scenes = {items: Scene("transport/arms", f"generate.arms.per_item={1 / items}")
              for items in (1000, 100, 20)}
    return table(["items an arm", *code("segment", "event"), "speed-up"],
                 ([f"{items:,}", scene.time("segment"), scene.time("event"), scene.ratio("segment", "event")]
                  for items, scene in scenes.items()))


@block
def calls() -> list[str]:
    names = ("segment", "gap", "event")
    scenes = {tiles: Scene("transport/calls", f"generate.length={tiles}") for tiles in (10, 100, 250)}
    return table(["tiles a line", *code(*names), "`event` over `segment`", "one call under `event`"],
                 ([str(tiles), *map(scene.time, names), scene.ratio("segment", "event"),
                   scene.time("event", "edit_ns")] for tiles, scene in scenes.items()))


@block
def pairs() -> list[str]:
    names = ("keyed-grid", "sweep-prune", "aabb-tree", "sorted-grid")
    scenes = {f"`steering`, {bodies:,} bodies": steering(bodies) for bodies in (10000, 100000)}
    scenes["`steering`, 8 pixels a tick"] = Scene("pairs/steering", "generate.speed=8")
    scenes |= {f"`fast`, {speed} pixels a tick": Scene("pairs/fast", f"generate.speed={speed}")
               for speed in (16, 64)}
    scenes |= {f"`{name}`": Scene(f"pairs/{name}") for name in
               ("uniform", "clustered", "mixed-sizes", "mostly-still", "corridor", "bullets", "far-apart",
                "swept")}
    return table(["scene", *code(*names), "Chipmunk2D", "`sorted-grid` over it"],
                 ([title, *map(scene.time, (*names, PEER)), scene.ratio(PEER, "sorted-grid")]
                  for title, scene in scenes.items()))


@block
def steering_remarks() -> list[str]:
    def worst(rows: Rows) -> float:
        return float(rows["sorted-grid"]["worst_frame_ns"]) / frame(rows["sorted-grid"])

    # This row has all of the scenario's ticks, which the race against Chipmunk2D cannot afford.
    large = Scene("pairs/steering", "threads=1", table="threads")
    return [f"On `steering` at 10,000, the speed-up of `keyed-grid` over Chipmunk2D is "
            f"{steering(10000).ratio(PEER, 'keyed-grid')}. The ratio of the worst frame of `sorted-grid`",
            f"to its mean is {steering(10000).both(worst)} there, and {large.both(worst)} at 100,000."]


@block
def missed_pairs() -> list[str]:
    speeds = (2, 8, 32, 128)
    scenes = [Scene("pairs/missed-hits", f"bodies.0.speed={speed}") for speed in speeds]
    return table(["pixels a tick", *map(str, speeds)],
                 ([f"`{name}`", *(scene.share(name) for scene in scenes)] for name in ("endpoint", "substep-4")))


@block
def tunnel() -> list[str]:
    scene = Scene("tunnel/scatter")
    names = ("swept-walk", "swept-bounds", "chipmunk-hash", "endpoint", "axis-split", "substep-4",
             "substep-32", "substep-auto")
    return table(["algorithm", "time a body", "times the cost of `endpoint`", "missed", "seen late"],
                 ([f"`{name}`", scene.first(name, lambda row: duration(frame(row) / float(row["n"]))),
                   scene.ratio(name, "endpoint"), scene.share(name), scene.share(name, "late_hits")]
                  for name in names))


@block
def thin_wall() -> list[str]:
    speeds = (16, 24, 32, 64, 128, 256)
    scenes = [Scene("tunnel/thin-wall", f"bodies.speed={speed}") for speed in speeds]
    return table(["pixels a tick", *map(str, speeds)],
                 [["`endpoint`, by the formula", *(percent(1 - 16 / speed) for speed in speeds)],
                  *([f"`{name}`, measured", *(scene.share(name) for scene in scenes)]
                    for name in ("endpoint", "substep-4"))])


@block
def shapes() -> list[str]:
    widths = (4, 16, 64, 128)
    return table(["sprite width, in pixels", *map(str, widths)],
                 [["`bit-rows` over `naive`", *(sprite(width).ratio("naive", "bit-rows") for width in widths)]])


@block
def play() -> list[str]:
    scenes = {width: level(width) for width in (256, 810)}
    return table(["level, in tiles", *code("keyed-grid", "bit-window"), "speed-up", "memory of `bit-window`"],
                 ([f"{width} by {width}", scene.time("keyed-grid"), scene.time("bit-window"),
                   scene.ratio("keyed-grid", "bit-window"),
                   scene.first("bit-window", lambda row: scaled(float(row["peak_bytes"]), ("B", "kB", "MB")))]
                  for width, scene in scenes.items())) + [
        "", f"On ten times the area, `bit-window` takes {scenes[810].over(scenes[256], 'bit-window')} times "
        "as long."]


@block
def threads() -> list[str]:
    body = []
    for row in read(HERE, "threads")[::2]:
        one, two = (Scene(row["scenario"], f"threads={count}", table="threads") for count in (1, 2))
        body.append([f"`{row['algorithm']}`", f"{int(row['n']):,}", one.over(two, row["algorithm"])])
    return table(["tuned path", "bodies", "speed-up"], body)


@block
def clocks() -> list[str]:
    own, whole = (Scene("lookup/thousand", f"method={method}", table="clocks")
                  for method in ("clock", "hyperfine"))
    program = Scene("lookup/pico8-screen", table="clocks")
    return ["The ratio of a whole process's time to its own clock's is "
            f"{whole.over(own, 'keyed-grid')} for `keyed-grid` under hyperfine,",
            f"and {program.ratio('no-clock', 'own-clock')} for the scan in Lua."]


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--check"]):
        print("usage: results/write_figures.py [--check]", file=sys.stderr)
        return 2
    old = {page: page.read_text(encoding="utf-8") for page in PAGES}
    marked = {place[2] for text in old.values() for place in PLACE.finditer(text)}
    if marked != set(BLOCKS):
        sys.exit(f"the pages and this script differ in their figures: {sorted(marked ^ set(BLOCKS))}")
    new = {page: PLACE.sub(lambda place: "\n".join([place[1], *BLOCKS[place[2]](), "", place[3]]), text)
           for page, text in old.items()}
    stale = [page for page in PAGES if new[page] != old[page]]
    for page in stale:
        if arguments:
            print(f"{page.name} differs from the CSVs; run results/write_figures.py", file=sys.stderr)
        else:
            page.write_text(new[page], encoding="utf-8")
    return 1 if arguments and stale else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
