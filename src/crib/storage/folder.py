"""The data folder."""

import os
from pathlib import Path

PLAY_HISTORY = "playhistory.db"
CARD_HISTORY = "cardhistory.db"
NETWORK = "network"
"""The guests and tables of `crib serve --network`."""


def data_folder(chosen: Path | None = None) -> Path:
    """Return the chosen folder, or else `CRIB_HOME`, or else the platform's place for such data."""
    if named := chosen or os.environ.get("CRIB_HOME"):
        return Path(os.path.expanduser(named))  # noqa: PTH111 (Path's own raises on `~nobody`)
    from platformdirs import user_data_path

    return user_data_path("crib-cribbage", appauthor=False)
