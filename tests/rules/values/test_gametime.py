import pytest

from rules.values.gametime import DAY, HOUR, Calendar, moment, span
from rules.values.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3 days", 3 * DAY),
        ("3d", 3 * DAY),
        (" 3  DAYS ", 3 * DAY),
        ("2 weeks", 14 * DAY),
        ("two weeks", 14 * DAY),
        ("1w 2d", 9 * DAY),
        ("1w2d", 9 * DAY),
        ("1 week, 2 days and 3 hrs", 9 * DAY + 3 * HOUR),
        ("90 min", 5400),
        ("90m", 5400),
        ("1.5 hours", 5400),
        ("1,5 hours", 5400),
        ("half an hour", 1800),
        ("1h30", 5400),
        ("2h 05", 7500),
        ("1½ days", 36 * HOUR),
        ("1 ½ days", 36 * HOUR),
        ("1 1/2 days", 36 * HOUR),
        ("½ day", 12 * HOUR),
        ("1d 1½h", DAY + 5400),
        ("an hour and a half", 5400),
        ("two and a half days", 60 * HOUR),
        ("2 days and a half", 60 * HOUR),
        ("a half hour", 1800),
        ("a quarter of an hour", 900),
        ("a day and half an hour", DAY + 1800),
        ("a day", DAY),
        ("an hour", HOUR),
        ("1 month", 35 * DAY),
        ("4 rounds", 20),
        ("10 years", 3650 * DAY),
    ],
)
def test_durations_read_as_people_type_them(typed, seconds):
    assert Calendar().parse(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("soon", "isn't a duration"),
        ("1:30", "isn't a duration"),
        ("1h5", "isn't a duration"),
        ("1/0 days", "isn't a duration"),
        ("3", "isn't a duration"),
        ("1,500 hours", "isn't a duration"),
        ("3 parsecs", "isn't a duration"),
        ("5 ms", "isn't a duration"),
        ("-3 days", "negative"),
        ("0 days", "no time"),
        ("10 years 1 second", "10 years"),
        ("999999999999 days", "10 years"),
    ],
)
def test_a_wrong_duration_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Calendar().parse(typed)


def test_weeks_and_rounds_follow_the_campaign():
    assert Calendar(week=5 * DAY, round=6).parse("2 weeks 4 rounds") == 10 * DAY + 24


def test_time_is_written_from_day_one():
    assert (moment(8 * HOUR), moment(DAY + 5)) == ("day 1, 08:00", "day 2, 00:00:05")
    assert (span(DAY + 2 * HOUR + 60), span(DAY + 2 * HOUR + 60, 2)) == ("1 day 2 hours 1 minute", "1 day 2 hours")
