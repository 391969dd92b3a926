import pytest


@pytest.mark.parametrize(
    ("name", "cause"), [("ß" + "a" * 39, "with its capital"), ("\u3164\u2060", "invisible")]
)
def test_nobody_sits_down_under_a_name_that_could_not_be_used_again(host, name, cause):
    ann, bob = host.visitor(), host.visitor()
    invite = ann.post("tables", name="Ann")["invite"]
    assert cause in bob.post("tables", 400, name=name)["error"]
    assert cause in bob.post("tables/join", 400, invite=invite, name=name)["error"]
    bob.post("tables/join", invite=invite, name="Bob")
