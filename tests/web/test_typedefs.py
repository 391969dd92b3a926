from crib.web.typedefs import FILE, typedefs


def test_the_pages_typedefs_are_those_of_the_routes():
    assert FILE.read_text("utf-8") == typedefs(), "run `make types`"
