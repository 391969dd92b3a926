"""Runs in Pyodide. A phone gets bytecode, or it would spend most of each start in compiling."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCE, SITE = Path("/source"), Path("/site")
NEVER_RUN = (
    *("_pyrepl/", "argparse", "dbm/", "doctest", "email/", "ftplib", "html/", "http/", "imaplib"),
    *("mailbox", "multiprocessing/", "optparse", "pdb", "pickletools", "pydoc", "smtplib"),
    *("tarfile", "unittest/", "urllib/request", "wsgiref/", "xml", "logging/handlers", "_pyio"),
)
"""Of the standard library. Leaving them out pays for the size of the bytecode."""


def put(archive: ZipFile, name: str, data: bytes, *, compiled: bool, terse: bool = False) -> None:
    """Add a file, undated so that the same source gives the same bytes.

    `terse` drops docstrings.
    """
    if compiled and name.endswith(".py"):
        code = compile(data, name, "exec", dont_inherit=True, optimize=2 if terse else 0)
        name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    archive.writestr(ZipInfo(name), data, archive.compression, 9)


def main() -> None:
    sys.dont_write_bytecode = True
    standard = next(path for path in sys.path if path.endswith(".zip"))
    sys.path.append(str(SOURCE))
    files = sorted(path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.is_file())
    with ZipFile(SITE / "library.zip", "w") as library:
        for path in files:
            put(library, str(path), (SOURCE / path).read_bytes(), compiled=True)
    # This finds what is worth compiling, and stops the build at any import that a browser lacks.
    for path in files:
        if path.suffix == ".py" and path.parts[0] == "crib":
            import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with (
        ZipFile(standard) as old,
        ZipFile(SITE / "pyodide/python_stdlib.zip", "w", ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            if (wanted := f"{standard}/{name}" in used) or not name.startswith(NEVER_RUN):
                put(new, name, old.read(name), compiled=wanted, terse="pyodide" not in name)


if __name__ == "__main__":
    main()
