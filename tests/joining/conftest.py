import itertools
import shutil

import pytest

from tests.joining.devices import Device


@pytest.fixture
def device(tmp_path):
    """Open a new data folder, or a copy of a device's or of any other."""
    opened, numbers = [], itertools.count(1)

    def make(like=None):
        number = next(numbers)
        folder = tmp_path / f"device-{number}"
        if like is not None:
            shutil.copytree(getattr(like, "folder", like), folder)
        opened.append(Device(folder, seed=1000 * number))
        return opened[-1]

    yield make
    for each in opened:
        each.close()
