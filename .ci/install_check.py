"""Install Crib as a player would, away from the checkout, and play a whole game."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: object, cwd: Path, **options: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True, **options)
    return done.stdout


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
    print(f"{place.name}: installed, and played a game")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
        check(str(next(scratch.glob("*.whl"))), scratch / "wheel")
        check(f"git+{ROOT.as_uri()}", scratch / "git")
