"""Install Crib as a player would, away from the checkout, play a whole game and serve the page."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "src/crib/web/static"


def run(*command: object, cwd: Path, **options: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True, **options)
    return done.stdout


def check_page(crib: Path, place: Path) -> None:
    """Every file of the page is served as it was written, with nothing on PATH, so no Node."""
    command = [crib, "serve", "--no-browser", "--port", "0", "--home", place / "home"]
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(
        command, cwd=place, env={**os.environ, "PATH": ""}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            link = server.stdout.readline().split()[-1]
            for name in run("git", "ls-files", cwd=STATIC).splitlines():
                with fetch(link + name.removesuffix("index.html"), timeout=60) as response:
                    if response.read() != (STATIC / name).read_bytes():
                        sys.exit(f"{place.name}: {name} is not served as it was written")
            with fetch(link + "api/table", timeout=60) as response:
                json.load(response)
        finally:
            server.kill()


def check(source: str, place: Path) -> None:
    venv.create(place, with_pip=True)
    tools = place / ("Scripts" if os.name == "nt" else "bin")
    pinned = ("-c", ROOT / "constraints.txt")
    run(tools / "python", "-m", "pip", "install", "--quiet", *pinned, source, cwd=place)
    home = ("--home", place / "home")
    run(tools / "crib", "play", "--plain", "--games", 1, *home, cwd=place, input="auto\n" * 1000)
    career = json.loads(run(tools / "crib", "stats", "--json", *home, cwd=place))
    if career["games"] != 1:
        sys.exit(f"{source}: the career shows {career['games']} games, not 1")
    # The styles are data files, which only the full screen reads.
    run(tools / "python", ROOT / ".ci" / "open_table.py", place / "home", cwd=place)
    check_page(tools / "crib", place)
    print(f"{place.name}: installed, played a game and served the page")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
        check(str(next(scratch.glob("*.whl"))), scratch / "wheel")
        check(f"git+{ROOT.as_uri()}", scratch / "git")
