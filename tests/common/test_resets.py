from datetime import UTC, datetime

import pytest

from desktop_app.common.resets import reset_in

NOW = datetime(2026, 12, 30, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("Try again in 1 day, 2 hours and 30 minutes.", 26.5),
        ("Please try again in 2h15m0s.", 2.25),
        ("Your limit resets 5pm (Europe/Paris)", 4),
        ("resets 11:30am (UTC)", 23.5),
        ("resets 11:59am (UTC)", 1 / 60),  # the server's clock is a little behind
        ("try again at Jan 1st, 2027 12:00 AM UTC", 36),
        ("resets Jan 1, 1pm (UTC)", 49),
        ("resets at 2026-12-30T15:00:00+02:00", 1),
        (f"Usage limit reached|{NOW + 3600:.0f}", 1),
        *((text, None) for text in ("Try again later.", "resets 5pm (No/Where)", "resets at 27:00", "retry 3 times")),
    ],
)
def test_the_time_that_an_error_names(text, hours):
    assert reset_in(text, NOW) == (hours and pytest.approx(NOW + hours * 3600, abs=1))
