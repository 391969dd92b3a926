"""The settings in force."""

from crib.live.settings import SETTINGS, TABLE, Setting, Settings, check_at_table


class Preferences:
    """Read once, since drawing must never wait for a file that another program has locked."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._values = {setting: settings[setting] for setting in SETTINGS}

    def __getitem__(self, setting: Setting) -> str:
        return self._values[setting]

    def choose(self, setting: Setting, value: str) -> None:
        """A choice that the table allows holds for this sitting, even if it cannot be saved."""
        check_at_table(self[TABLE], setting, value)
        self._values[setting] = value
        self._settings[setting] = value
