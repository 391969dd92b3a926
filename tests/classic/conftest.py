import pytest

from crib.players.classic import Classic
from crib.players.loop import play_game
from crib.storage.card_history import MemoryHistory


@pytest.fixture(scope="session")
def trained():
    """A card history of 150 games. Tests only read it."""
    history = MemoryHistory()
    for seed in range(150):
        play_game([Classic(history), Classic()], seed=seed)
    return history
