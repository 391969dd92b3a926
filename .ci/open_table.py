"""Open the full screen without a terminal, in the data folder given."""

import asyncio
import sys
from pathlib import Path

from crib.live.session import Session
from crib.tui.app import CribApp


async def open_table(session: Session) -> None:
    app = CribApp(session)
    async with app.run_test() as pilot, asyncio.timeout(30):
        while app.table.scene.turn is None:
            await pilot.pause(0.1)


if __name__ == "__main__":
    with Session(Path(sys.argv[1])) as session:
        asyncio.run(open_table(session))
