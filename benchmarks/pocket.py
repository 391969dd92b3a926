"""The site in Chromium: its download, a later start, a move and its memory. Run `make site` first.

Chromium's own throttle leaves workers alone. So "slowed" stops and starts all of the browser's
processes, and the server's, every few milliseconds, which needs Linux or macOS.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import signal
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.timing import run_crib
from benchmarks.web import Page as Connection
from crib.api.play import open_home
from crib.core.game import Game
from crib.players import loop
from crib.players.classic import Classic
from crib.storage.moves import events_of, load_moves
from crib.table.prompts import Ask
from tests import windows
from tests.browser.conftest import QUIET_FLAGS, chromium_path
from tests.browser.pages import posted
from tests.serving import Server
from tests.static_host import SITE, StaticHost
from tests.web.playing import next_answer

RUNNING_SECONDS = 0.002
EMPTY = {
    "index.html": """<link rel="icon" href="data:,"><script>
        new Worker("sw.js", {type: "module"}).onmessage = () => (window.ready = performance.now());
        </script>""",
    "sw.js": """import { loadPyodide } from "./pyodide.mjs";
        postMessage((await loadPyodide()).runPython("1"));""",
}
WATCH = """new MutationObserver(() => {
  const at = (name, now) => now && (window[name] ??= performance.now());
  at("welcomed", document.querySelector(".page-play form"));
  at("drawn", document.querySelector(".page-play .small-board"));
}).observe(document, {childList: true, subtree: true, attributes: true});"""
# The glimpse has no answer to this, so it waits for Python, with the game replayed.
PLAYABLE = """async () => {
  await (await import("./js/api.js")).get("/api/table?holder=");
  return performance.now();
}"""
TIMED = """async (body) => {
  const [{ post }, start] = [await import("./js/api.js"), performance.now()];
  return [await post("/api/table/answer", body), performance.now() - start];
}"""
SEND = """async (route) => {
  const [{ post }, start] = [await import("./js/api.js"), performance.now()];
  post(route, given.files[0]).then(() => (window.sent = performance.now() - start));
}"""
SPIN = """() => {
  const start = performance.now();
  for (let n = 0, sum = 0; n < 2e8; n++) window.sum = sum += n;
  return performance.now() - start;
}"""


def stutter(targets: Sequence[int], stopped) -> None:
    """A negative target is a group of processes. It ends when `stopped` is 0 seconds."""
    while lasting := stopped.value:
        for sent, seconds in ((signal.SIGSTOP, lasting), (signal.SIGCONT, RUNNING_SECONDS)):
            for target in targets:
                os.kill(target, sent)
            time.sleep(seconds)


def browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


@contextmanager
def slowed(server: Server, slower: float, slowness: Callable[[], float]) -> Iterator[None]:
    groups = {os.getpgid(each.pid) for each in browser_processes()} - {os.getpgid(0)}
    targets = [server.process.pid, *(-group for group in groups)]
    stopped = multiprocessing.Value("d", RUNNING_SECONDS * (slower - 1))
    brake = multiprocessing.Process(target=stutter, args=(targets, stopped))
    brake.start()
    try:
        for _ in range(3):  # Stopping has a cost of its own.
            stopped.value *= (slower - 1) / (slowness() - 1)
        yield
    finally:
        stopped.value = 0
        brake.join()


@contextmanager
def tab(context: BrowserContext, url: str) -> Iterator[Page]:
    with context.new_page() as page:
        page.goto(url)
        yield page


def noted(page: Page, name: str) -> float:
    return page.wait_for_function(f"() => window.{name}", polling=100).json_value()


def career(folder: Path, games: int) -> None:
    """Against the expert, whose reasons and scouting make the most to store. One is in play."""
    with open_home(folder, seed=1) as home:
        for _ in range(games):
            windows.until(windows.sit(home, "Ann", opponent="expert"), Ask.OVER)
        window = windows.sit(home, "Ann")
        windows.until(window, lambda _: window.table.game.deal_number == 5)
    run_crib("review", "--all", "--home", folder)
    run_crib("backup", folder / "all.crib", "--home", folder)


def play_games(folder: Path, seeds: range) -> None:
    """Store Ada's games against classic, and have the computer learn from them."""
    with open_home(folder) as home, home.db.transaction():
        assert home.computers.history is not None
        with home.computers.history.db.transaction():
            for seed in seeds:
                played = loop.moves([Classic(), Classic()], Game.new(), seed)
                game = windows.store(home.db, played, player="Ada", seed=seed)
                home.computers.learn(game, events_of(load_moves(home.db, game)))


def send(page: Page, route: str, file: Path) -> None:
    """Begin to post a file. `window.sent` is then set to the milliseconds that it took."""
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input type=file id=given>')")
    page.locator("#given").set_input_files(file)
    page.evaluate(SEND, route)


def adding(page: Page, backup: Path) -> None:
    """Make a move each second while a backup is being added."""
    view = posted(page, "/api/table/sit", {"name": "Ann", "company": ["Di"]})
    send(page, "/api/import", backup)
    waits, sizes = [], []
    while not (waits and page.evaluate("window.sent")):
        if view["prompt"]["ask"] == "over":
            view = posted(page, "/api/table/sit", {"company": ["Di"]})
        view, ms = page.evaluate(TIMED, next_answer(view))
        waits.append(ms)
        sizes.append(memory())
        page.wait_for_timeout(1000)
    print(
        f"adding a backup: {noted(page, 'sent') / 1000:.1f} s, during which {len(waits)} moves took"
        f" {statistics.median(waits):.0f} ms at the median and {max(waits):.0f} ms at most;"
        f" {max(sizes, key=lambda words: int(words.split()[0]))}"
    )


def first_visit(context: BrowserContext, host: StaticHost, backup: Path) -> None:
    with tab(context, host.url) as page:
        noted(page, "welcomed")
        page.evaluate(PLAYABLE)
        names = [name for name, _ in host.sent]
        early = sum(size for _, size in host.sent[: names.index("sw.js")])
        whole = sum(size for _, size in host.sent)
        print(f"download: {whole / 1e6:.2f} MB; {early / 1e3:.0f} kB before the welcome")
        send(page, "/api/restore", backup)
        noted(page, "sent")
        page.reload()  # So that the browser comes to know its player, as it would on Play.
        noted(page, "drawn")
        page.evaluate(PLAYABLE)
        page.wait_for_timeout(2000)


def starts(context: BrowserContext, site: str, empty: str, rounds: int) -> None:
    rows = []
    for _ in range(rounds + 1):
        with tab(context, empty) as page:
            bare = noted(page, "ready")
        with tab(context, site) as page:
            rows.append((bare, noted(page, "drawn"), page.evaluate(PLAYABLE)))
    bare, drawn, playable = map(statistics.median, zip(*rows[1:], strict=True))
    print(
        f"  later start: {playable / bare:.2f}x ({playable:.0f} ms, against {bare:.0f} ms);"
        f" Play is drawn at {drawn:.0f} ms"
    )


def moves(page: Page, port: int, name: str, games: int, settle: float, **asked: object) -> None:
    """Time the tosses and plays of so many games, after one to warm up.

    The server is asked over a bare connection, with no browser.
    """
    site, served = [], []
    for game in range(games + 1):
        if game == 1:  # The first holds the server's start, which would flatter the site.
            site, served = [], []
        server = Connection(port)
        view = json.loads(server.ask("/api/table/sit", asked))
        while (ask := view["prompt"]["ask"]) != "over":
            view = json.loads(server.ask("/api/table/answer", next_answer(view)))
            if ask in ("toss", "play"):
                served.append(1000 * server.seconds)
        time.sleep(settle)  # For the game's analysis, which would slow the other.
        view = posted(page, "/api/table/sit", asked)
        while (ask := view["prompt"]["ask"]) != "over":
            view, ms = page.evaluate(TIMED, next_answer(view))
            if ask in ("toss", "play"):
                site.append(ms)
        time.sleep(settle)
    ours, theirs = statistics.mean(site), statistics.mean(served)
    print(
        f"  {name}: {ours / theirs:.1f}x ({ours:.1f} ms, against {theirs:.1f} ms);"
        f" the slowest of {len(site)} took {max(site):.0f} ms"
    )


def renderers() -> list[psutil.Process]:
    return [each for each in browser_processes() if "--type=renderer" in " ".join(each.cmdline())]


def largest_tab() -> Any:
    """Return its memory. What is resident includes Chromium's own code, which tabs share."""
    return max((each.memory_full_info() for each in renderers()), key=lambda found: found.uss)


def memory() -> str:
    tab = largest_tab()
    return f"{tab.uss / 1e6:.0f} MB of its own, {tab.rss / 1e6:.0f} MB resident"


def review(page: Page) -> None:
    view = posted(page, "/api/table/sit", {"company": ["Cy"]})
    page.evaluate("""async () => {
      const [{ get }, start] = [await import("./js/api.js"), performance.now()];
      get("/api/review?game=1").then(() => (window.reviewed = performance.now() - start));
    }""")
    waits, sizes = [], []
    while not page.evaluate("window.reviewed") and view["prompt"]["ask"] != "over":
        view, ms = page.evaluate(TIMED, next_answer(view))
        waits.append(ms)
        sizes.append(memory())
    print(
        f"  review: {noted(page, 'reviewed'):.0f} ms, during which the slowest of {len(waits)}"
        f" moves took {max(waits):.0f} ms; {max(sizes, key=lambda words: int(words.split()[0]))}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--career", type=int, default=10, help="games already played")
    parser.add_argument("--added", type=int, default=2000, help="games in a backup to be added")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=1, help="to time; 0 times the warming up")
    parser.add_argument("--settle", type=float, default=5, help="seconds to wait after a game")
    parser.add_argument("--slower", type=float, default=4, help="1 leaves out the slowed run")
    options = parser.parse_args()
    games, settle = options.games, options.settle
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home, bare = Path(scratch, "home"), Path(scratch, "empty")
        career(home, options.career)
        stored = sum(path.stat().st_size for path in home.glob("*.db"))
        print(f"career: {options.career} games, {stored / 1e6:.1f} MB")
        other = Path(scratch, "other")
        play_games(other, range(options.added))
        run_crib("backup", other / "all.crib", "--home", other)
        shutil.copytree(SITE.with_name("node_modules") / "pyodide", bare)
        for name, text in EMPTY.items():
            (bare / name).write_text(text)
        with (
            StaticHost(compress=True) as host,
            StaticHost(bare, cached=True) as empty,
            Server(home) as server,
            playwright.chromium.launch_persistent_context(
                Path(scratch, "profile"), executable_path=chromium_path(), args=QUIET_FLAGS
            ) as context,
        ):
            context.set_default_timeout(600_000)
            context.add_init_script(WATCH)
            first_visit(context, host, home / "all.crib")
            with tab(context, empty.url) as page:
                noted(page, "ready")
                print(f"empty worker: {memory()}")
            usual = min(context.pages[0].evaluate(SPIN) for _ in range(3))

            def slowness() -> float:
                return context.pages[0].evaluate(SPIN) / usual

            paces = [nullcontext()]
            if options.slower > 1:
                paces.append(slowed(server, options.slower, slowness))
            for pace in paces:
                with pace:
                    print(f"a loop takes {slowness():.1f}x as long:")
                    starts(context, host.url, empty.url, options.rounds)
                    with tab(context, f"{host.url}#/data") as site:
                        moves(site, server.port, "a move", games, settle, company=["Bob"])
                        moves(
                            site,
                            server.port,
                            "the expert's reply",
                            2 * games,
                            settle,
                            opponent="expert",
                        )
                        review(site)
                        view = posted(site, "/api/table/sit", {})
                        while view["frames"][-1]["deal"] < 5:  # For the next starts.
                            view = posted(site, "/api/table/answer", next_answer(view))
                        site.wait_for_timeout(1000 * settle)
            with tab(context, f"{host.url}#/data") as site:
                adding(site, other / "all.crib")


if __name__ == "__main__":
    main()
