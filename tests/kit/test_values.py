"""Numbers, measures, dates and zones as typed: the right value, or an error that says why."""

import math
from contextlib import suppress
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from coachkit import health_flags, language
from coachkit.command.errors import CoachError
from coachkit.parsing import clock, units, values

NEAR_MISSES = st.lists(
    st.sampled_from(
        [*"0123456789.,:+-'\" eTZ/斤米８，²½٣\0", "kg", "lb", "st", "ft", "cm", "2026-", "UTC"]
    ),
    max_size=12,
).map("".join)
ANYTHING = st.one_of(NEAR_MISSES, st.text(), st.floats(), st.integers(), st.booleans(), st.none())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("82,4", 82.4),
        ("８２．４", 82.4),
        (" 1,200 ", 1200),
        ("1.234,5", 1234.5),
        ("1 200", 1200),
        ("−3", -3),
        ("0,350", 0.35),
    ],
)
def test_number_spellings(typed, expected):
    assert values.number(typed, "x") == expected


@pytest.mark.parametrize(
    "typed", [True, None, "NaN", "inf", "1e999", math.nan, 10**400, "1_0", "1,2,3", "", []]
)
def test_what_is_not_a_number(typed):
    with pytest.raises(CoachError, match="weight must be a number"):
        values.number(typed, "weight")


def test_the_range_settles_a_separator_or_refuses_it():
    assert values.TDEE.parse("2.456", "x") == values.TDEE.parse("2,456 kcal", "x") == 2456
    assert values.WEIGHT_KG.parse("82,400", "x") == 82.4
    with pytest.raises(CoachError, match="could mean 8 or 8000"):
        values.STEPS.parse("8.000", "x")


@pytest.mark.parametrize(
    ("limits", "value", "hint"),
    [
        (values.HEIGHT_CM, 1.78, "metres"),
        (values.HEIGHT_CM, 70, "inches"),
        (values.TDEE, 9600, "kilojoules"),
        (values.WEIGHT_KG, 450, "pounds"),
    ],
)
def test_the_likely_slip_is_named(limits, value, hint):
    with pytest.raises(CoachError, match=hint):
        limits.parse(value, "x")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("180 lbs", (180, "lb")),
        ("130斤", (65, "kg")),
        ("12 st 4", (172, "lb")),
        ("12st 4lb", (172, "lb")),
        ("82,4 kg", (82.4, "kg")),
        ("７０公斤", (70, "kg")),
        ("about 80 Kilos", (80, "kg")),
        ("70 kilos", (70, "kg")),
        ("unos 70,5 kilogramos", (70.5, "kg")),
        ("150 libras", (150, "lb")),
        ("大約60公斤", (60, "kg")),
    ],
)
def test_weights(typed, stored):
    assert units.parse_weight(typed, "x").stored() == stored


@pytest.mark.parametrize(
    ("typed", "cm"),
    [
        ("5'10\"", 177.8),
        ("5’10”", 177.8),
        ("5 ft 10", 177.8),
        ("5 feet, 10 inches", 177.8),
        ("6'", 182.88),
        ("70 in", 177.8),
        ("1.78 m", 178),
        ("1,78", 178),
        ("1m78", 178),
        ("1米7", 170),
        ("178cm", 178),
        (178, 178),
        ("1,60 metros", 160),
        ("1 metro 60", 160),
        ("1 metro con 60 centímetros", 160),
        ("1.60 mts.", 160),
        ("5 pies 4 pulgadas", 162.56),
        ("5 pies y 4 pulgadas", 162.56),
        ("160公分", 160),
        ("1.6公尺", 160),
        ("1公尺60公分", 160),
        ("5呎4吋", 162.56),
    ],
)
def test_heights(typed, cm):
    assert units.parse_height(typed, "x") == cm


@pytest.mark.parametrize(
    "typed", ["80", "80-85 kg", "12 st 15", "-80 kg", "80 cm", "1.80.5 kg", "5 kg"]
)
def test_doubtful_weights_are_refused(typed):
    with pytest.raises(CoachError, match="weight"):
        units.parse_weight(typed, "weight")


@pytest.mark.parametrize("unit", ["台斤", "臺斤", "港斤"])
def test_a_catty_is_ambiguous(unit):
    for parse, typed in ((units.parse_weight, f"100{unit}"), (units.weight_unit, unit)):
        with pytest.raises(CoachError, match="600 g") as raised:
            parse(typed, "weight")
        assert raised.value.code == "ambiguous_unit"


@pytest.mark.parametrize("typed", ["5.10", "5.10 ft", "5.6 ft", "5 ft 13", "70", "tall", "178 kg"])
def test_doubtful_heights_are_refused(typed):
    with pytest.raises(CoachError, match="height"):
        units.parse_height(typed, "height")


@given(st.integers(60, 800))
def test_whole_pounds_survive_being_stored_as_kilograms(pounds):
    assert units.from_stored_kg(round(pounds * values.KG_PER_LB, 1), "lb") == pounds


@given(
    st.integers(250, 4000), st.sampled_from(".,"), st.sampled_from(["kg", " KG", " kilos", "公斤"])
)
def test_any_spelling_of_a_weight_gives_that_weight(tenths, mark, unit):
    assert units.parse_weight(f"{tenths // 10}{mark}{tenths % 10}{unit}", "x").kg == tenths / 10


@given(ANYTHING)
@example("900 lb")  # Chance seldom spells a value that reaches the range's check.
@example("9 m")
@example("3000-01-01")
@example("UTC+99999")
@example("1e999")
def test_anything_gives_a_value_in_range_or_an_error(value):
    with suppress(CoachError):
        assert math.isfinite(values.number(value, "x"))
    with suppress(CoachError):
        assert 25 <= units.parse_weight(value, "x", "lb").kg <= 400
    with suppress(CoachError):
        assert 100 <= units.parse_height(value, "x") <= 250
    with suppress(CoachError):
        assert 1900 <= clock.parse_moment(value, "x").year <= 2999
    with suppress(CoachError):
        assert abs(clock.parse_zone(value, "x").utcoffset(datetime(2026, 1, 1))) <= timedelta(
            hours=14
        )


@given(st.datetimes(datetime(1900, 1, 1), datetime(2999, 1, 1)), st.integers(-840, 840))
def test_iso_instants_round_trip(moment, minutes):
    moment = moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    assert clock.parse_moment(moment.isoformat(), "x").isoformat() == moment.isoformat()


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("28800", 8),
        ("480", 8),
        ("8", 8),
        ("-28800", -8),
        ("5.5", 5.5),
        ("840", 14),
        ("UTC+05:30", 5.5),
        ("-0800", -8),
        ("+1300", 13),
        ("-1000", -10),
        ("+10800", 3),
        ("0", 0),
    ],
)
def test_offsets_in_seconds_minutes_or_hours(typed, hours):
    assert clock.parse_offset(typed).utcoffset(None) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("tag", "code"),
    [("zh", "zh"), ("ZH_CN", "zh"), ("fr", "en"), ("../zh", "en"), (None, "en")],
)
def test_language_tags(tag, code):
    assert language.resolve(tag) == code


@pytest.mark.parametrize(
    ("flag", "found"),
    [
        ("Pregnant (12 weeks)", {"pregnancy"}),
        ("怀孕三个月", {"pregnancy"}),
        ("not sure if pregnant", {"pregnancy"}),
        ("breast-feeding", {"breastfeeding"}),
        ("哺乳期", {"breastfeeding"}),
        ("history of eating_disorder", {"eating_disorder"}),
        ("no diabetes, bulimia", {"eating_disorder"}),
        ("暴食症", {"eating_disorder"}),
        ("not pregnant", set()),
        ("Pregnancy: No", set()),
        ("Pregnancy: no complications", {"pregnancy"}),
        ("no history of eating disorder", set()),
        ("服用避孕药", set()),
        ("lactose intolerant", set()),
    ],
)
def test_health_flags(flag, found):
    assert health_flags.conditions([flag]) == found
