import json

import pytest

from tests.records.tables import history


@pytest.fixture
def here(home):
    with history(home) as session:
        yield session


@pytest.fixture
def there(tmp_path):
    with history(tmp_path / "there") as session:
        yield session


@pytest.fixture
def load(crib, tmp_path):
    def load(text, *options, encoding="utf-8"):
        (tmp_path / "games.txt").write_bytes(text.encode(encoding))
        return crib("import", tmp_path / "games.txt", *options)

    return load


@pytest.fixture
def stats(crib):
    return lambda *options: json.loads(crib("stats", "--json", *options).out)
