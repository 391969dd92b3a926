"""A backup is restored while the full screen has a game open."""

from crib.features.backups.making import make_backup
from crib.features.backups.restoring import restore
from crib.table.prompts import Ask
from crib.tui import director
from tests.tui.seat import advance, run_async, sit
from tests.web.history import add_games


@run_async
async def test_the_screen_says_that_a_backup_was_restored(ann, home, tmp_path, monkeypatch):
    monkeypatch.setattr(director, "POLL_SECONDS", 0.05)
    add_games(tmp_path / "phone", 1)
    advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        await seat.turn()
        restore(home, make_backup(tmp_path / "phone").content, agreed=True)
        await seat.see("A backup was restored")
        await seat.press("enter")
