import pytest

from crib.api.play import open_home
from tests import windows
from tests.web.history import add_games


@pytest.fixture
def backup(crib, tmp_path):
    """Of another device, where Bea has played two games and is in a third."""
    add_games(phone := tmp_path / "phone", 1, 2, player="Bea")
    with open_home(phone, seed=5) as opened:
        window = windows.sit(opened, "Bea", opponent="classic")
        windows.until(window, lambda _: window.table.game.deal_number == 2)
    crib("backup", file := tmp_path / "bea.crib", "--home", phone)
    return file
