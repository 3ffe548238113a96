"""Where two images differ to the eye."""

import numpy
import pytest

from gitdiff_sections.extract.pixels import first_difference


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
