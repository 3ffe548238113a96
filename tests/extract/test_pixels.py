"""Where two images differ to the eye."""

import random

import numpy
import pytest

from gitdiff_sections.extract import pixels
from gitdiff_sections.extract.pixels import Thumbnail, first_difference


def paper(*boxes):
    image = numpy.full((40, 60, 3), 255, numpy.uint8)
    for left, top, right, bottom in boxes:
        image[top:bottom, left:right] = 0
    return image


@pytest.mark.parametrize("box", [(0, 0, 3, 2), (20, 10, 25, 14), (57, 38, 60, 40)])
def test_a_spot_is_found_where_it_stands(box):
    assert first_difference(paper(), paper(box)) == box
    assert first_difference(paper(box), paper(box)) is None


@pytest.mark.parametrize("grown", [(19, 10, 30, 20), (20, 9, 30, 20), (20, 10, 31, 20), (20, 10, 30, 21)])
def test_an_edge_may_be_a_pixel_off(grown):
    assert first_difference(paper((20, 10, 30, 20)), paper(grown)) is None


def test_thumbnails_are_alike_exactly_where_no_difference_is_found():
    rng, verdicts = random.Random(0), set()
    for _ in range(300):
        old, new = paper(), paper()
        for image in old, new:
            left, top = rng.randrange(4), rng.randrange(4)
            image[top : top + rng.randrange(6), left : left + rng.randrange(6)] = rng.randrange(255)
        contrast = rng.choice([16, 70])
        is_like = Thumbnail(old, 70).is_like(Thumbnail(new, 70), contrast)
        assert is_like == (first_difference(old, new, contrast) is None)
        verdicts.add(is_like)
    assert verdicts == {True, False}


def test_thumbnails_that_differ_plainly_are_not_compared_by_the_pixel(monkeypatch):
    monkeypatch.setattr(pixels, "first_difference", None)
    assert not Thumbnail(paper((0, 0, 9, 9)), 70).is_like(Thumbnail(paper((20, 20, 29, 29)), 70), 70)
