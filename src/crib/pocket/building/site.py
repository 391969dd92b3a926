"""Puts the site together: the page, Pyodide, Crib's Python, and the list that makes them one."""

import json
import lzma
import shutil
import subprocess
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from crib.pocket.building.licences import LIBRARIES, notices
from crib.pocket.turns import Pocket

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
ENGINE = ("engine.wasm", *sorted(file.name for file in (PACKAGE / "engine").glob("*.xz")))
"""They stay apart from the code, so that an update of it does not fetch them again."""
LEFT_OUT = shutil.ignore_patterns(
    *("arena", "cli", "plain", "training", "tui", "web", "building", "static", "c"),
    *("__main__.py", "in_wasmtime.py", "workers.py"),
    *("__pycache__", "*.so", "*.pyd", "*.gz", "py.typed", *ENGINE),
)
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
# A static host sends no headers of ours, so the content policy is in the page.
HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; \
script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; base-uri 'none'">
    <meta name="crib-build" content="{build}">
    <link rel="stylesheet" href="css/pocket.css">
    <script type="module" src="js/pocket/pocket.js"></script>
    """


def build(node_modules: Path, site: Path) -> None:
    """Build the site. A build that fails leaves the last one as it was."""
    if site.exists() and any(site.iterdir()) and not (site / "sw.js").exists():
        raise SystemExit(f"{site} holds something else, and has been left as it is")
    with TemporaryDirectory() as scratch:
        new = Path(scratch, "site")
        for part in ("web", "pocket"):  # The site's sw.js takes the place of the host's.
            shutil.copytree(PACKAGE / part / "static", new, dirs_exist_ok=True)
        _copy(PACKAGE / "engine", ENGINE, new / "engine")
        _add_python(node_modules / "pyodide", Path(scratch, "source"), new)
        (new / "welcome.json").write_text(_welcome(Path(scratch, "empty")), "utf-8")
        (new / "licences.txt").write_text(notices(node_modules), "utf-8")
        seal(new)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(new, site)


def seal(site: Path) -> None:
    """Name the build in its page, and list every file for the service worker."""
    page = (PACKAGE / "web/static/index.html").read_text("utf-8")
    build = sha256(json.dumps(_listing(site)).encode()).hexdigest()[:12]
    page = page.replace("<script", HEAD.format(build=build) + "<script", 1)
    (site / "index.html").write_text(page, "utf-8")
    worker = (PACKAGE / "pocket/static/sw.js").read_text("utf-8")
    worker = worker.replace("FILES = {}", f"FILES = {json.dumps(_listing(site))}", 1)
    (site / "sw.js").write_text(worker, "utf-8")


def _listing(site: Path) -> dict[str, tuple[str, int, str]]:
    return {
        path.relative_to(site).as_posix(): (
            sha256(path.read_bytes()).hexdigest(),
            path.stat().st_size,
            MEDIA_TYPES.get(path.suffix, "application/octet-stream"),
        )
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != "sw.js"
    }


def _copy(folder: Path, names: tuple[str, ...], to: Path) -> None:
    to.mkdir()
    for name in names:
        shutil.copyfile(folder / name, to / name)


def _add_python(pyodide: Path, source: Path, site: Path) -> None:
    _copy(pyodide, RUNTIME, site / "pyodide")
    # It lists packages that would come from another address, and Crib has none of them.
    lock = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8")) | {"packages": {}}
    (site / "pyodide/pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    for name in ("crib", *LIBRARIES):
        found = find_spec(name)
        assert found and found.origin
        shutil.copytree(Path(found.origin).parent, source / name, ignore=LEFT_OUT)
    folders = (str(folder.resolve()) for folder in (pyodide, source, site))
    subprocess.run(["node", str(HERE / "compile.mjs"), *folders], check=True)
    # Compressed as a whole, it is two fifths smaller than a zip that compresses each file.
    library = site / "library.zip"
    (site / "library.zip.xz").write_bytes(lzma.compress(library.read_bytes()))
    library.unlink()


def _welcome(empty: Path) -> str:
    pocket = Pocket(str(empty))
    try:
        return json.dumps(pocket.glimpse())
    finally:
        pocket.close()
