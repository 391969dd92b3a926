"""Open the full screen without a terminal, in the data folder given."""

import asyncio
import sys
from pathlib import Path

from crib.api.play import open_home
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Usual
from crib.table.home import Home
from crib.tui.app import CribApp


async def open_table(home: Home) -> None:
    app = CribApp(home, None, Usual(Choices()))
    async with app.run_test() as pilot, asyncio.timeout(30):
        while not (app.table.scene and app.table.scene.draft):
            await pilot.pause(0.1)


if __name__ == "__main__":
    with open_home(Path(sys.argv[1])) as home:
        asyncio.run(open_table(home))
