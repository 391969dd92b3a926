COMPILED_ON_IMPORT = ("test_solver.py", "test_last_holes.py")


def pytest_ignore_collect(collection_path, config):
    """Leave the solver's tests unread unless they may run: Numba takes seconds to compile it."""
    if config.option.markexpr == "not exhaustive" and collection_path.name in COMPILED_ON_IMPORT:
        return True
    return None
