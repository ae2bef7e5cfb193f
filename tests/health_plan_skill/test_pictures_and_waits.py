"""Recognising images, choosing a canvas, and reading the wait that a server asks for."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from health_plan.api import pictures, retries
from health_plan.posters import sizes
from health_plan_skill.fake_images_api import is_documented_size

KINDS = [
    ("png", "RGB", {}),
    ("jpeg", "RGB", {}),
    ("jpeg", "RGB", {"progressive": True}),
    ("webp", "RGB", {}),
    ("webp", "RGB", {"lossless": True}),
    ("webp", "RGBA", {}),
]


def encoded(name, mode, options):
    buffer = io.BytesIO()
    Image.new(mode, (37, 21)).save(buffer, name, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_image_is_known_and_no_part_of_one_is(kind):
    data = encoded(*kind)
    assert pictures.identify(data) == (data, kind[0], 37, 21)
    assert not any(pictures.identify(data[:length]) for length in range(len(data)))


def test_a_phones_portrait_photo_is_measured_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert pictures.identify(encoded("jpeg", "RGB", {"exif": exif}))[2:] == (21, 37)


@given(st.sampled_from(KINDS), st.integers(0, 60), st.integers(1, 255))
def test_a_damaged_byte_never_crashes_and_never_passes_in_a_png(kind, at, flip):
    data = bytearray(encoded(*kind))
    data[at % len(data)] ^= flip
    found = pictures.identify(bytes(data))
    assert found is None or (kind[0] != "png" and found.width > 0 < found.height)


@given(st.integers(1, 20_000), st.integers(1, 20_000))
def test_the_nearest_size_is_allowed_and_keeps_the_shape(width, height):
    size = sizes.nearest(width, height)
    across, down = sizes.edges(size)
    assert is_documented_size(size) and sizes.nearest(across, down) == size
    assert across / down == pytest.approx(min(max(width / height, 1 / 3), 3), rel=0.02)


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"retry-after-ms": "250", "retry-after": "9"}, 0.25),
        ({"retry-after-ms": "soon", "retry-after": "120"}, 120),
        ({"retry-after": "Fri, 25 Dec 2026 12:00:30 GMT", "date": "25 Dec 2026 12:00:00 GMT"}, 30),
        ({"retry-after": "300"}, 300),
        *[({"retry-after": text}, None) for text in ("-1", "nan", "inf", "", "later")],
    ],
)
def test_the_asked_wait(headers, wait):
    assert retries.asked_wait(headers) == wait


@pytest.mark.parametrize(("retried", "longest"), [(0, 0.5), (1, 1), (3, 4), (4, 8), (9, 8)])
def test_the_backoff_doubles_to_a_ceiling_with_jitter(retried, longest):
    waits = {retries.backoff(retried) for _ in range(50)}
    assert len(waits) > 1 and 0.75 * longest <= min(waits) and max(waits) <= longest


@pytest.mark.parametrize(
    ("words", "wait", "retry"),
    [
        ("Please try again in 12s.", 12, True),
        ("Try again in 850ms", 0.85, True),
        ("try again in 1m12.5s", 72.5, True),
        ("try again in 20 seconds", 20, True),
        ("try again in 2h3m", 7380, False),
        ("try again in a while", None, True),
    ],
)
def test_a_wait_that_is_only_in_the_message(words, wait, retry):
    failure = retries.refusal(429, {}, json.dumps({"error": {"message": words}}).encode())
    assert (failure.wait, failure.retry) == (wait, retry)


def test_limited_days_come_back_in_turn_and_two_retries_outlast_the_minute():
    def pauses(wait):
        failure = retries.refusal(429, {"retry-after": wait}, b"")
        return [retries.pause(failure, *state) for state in ((0, 0), (0, 1), (1, 0), (5, 0))]

    assert pauses("12") == [12, 24, 48, 60]
    assert pauses("90") == [90, 102, 90, 90]
