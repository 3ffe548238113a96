"""Two clauses that were alike become one."""

from tests.documents import compared, rules

DUTY = "No duties of any kind come with the status of {} member."


def bylaws(**kinds):
    return (
        "".join(f"## {title}\n\n{DUTY.format(kind)}\n\n" for title, kind in kinds.items())
        + "## Fees\n\nFees are due in May.\n"
    )


def test_a_clause_that_another_was_widened_to_cover_only_warns():
    old = bylaws(Honorary="honorary", Advisory="advisory")
    assert rules(compared(old, bylaws(Honorary="honorary or advisory"))) == ["item-removed"]
    assert rules(compared(old, bylaws(Honorary="honorary"))) == ["removed"]
    assert rules(compared(old, bylaws(Honorary="honorary, never advisory"))) == ["removed"]
