"""The everyday start, which reads its own options."""

import io

import pytest

from tests.support import run_crib


def test_it_does_without_typer_and_the_engine():
    done = run_crib("--player", "Ann", "--opponent", "club", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "crib.plain.table" in imported
    assert not {"typer", "pydantic", "wasmtime"} & imported


@pytest.mark.parametrize(
    "options",
    [
        ("--player", " ann ", "--opponent", "Club"),
        ("--player", "Ann", "--player", "Bob", "--opponent", "club"),
        ("--opponent", "nobody"),
        ("--player", ""),
    ],
)
def test_it_reads_them_as_typer_does(crib, tmp_path, monkeypatch, options):
    def opening(folder, *more):
        monkeypatch.setattr("sys.stdin", io.StringIO())
        status, out, err = crib(*options, "--home", folder, *more)
        return status, out.splitlines()[:2], err, folder.exists()

    assert opening(tmp_path / "everyday") == opening(tmp_path / "typer", "--plain")
