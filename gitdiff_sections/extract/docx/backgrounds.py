"""The colour on which a paragraph is printed."""

from functools import cache, cached_property
from itertools import islice

from gitdiff_sections.extract.docx.colours import colour_of
from gitdiff_sections.extract.docx.formatting import Formatting, holder_of
from gitdiff_sections.extract.docx.markup import Element, attribute, child, is_inside, name_of, tags
from gitdiff_sections.extract.docx.package import Package
from gitdiff_sections.extract.docx.shapes import GRAPHICS, Shape, graphic_around
from gitdiff_sections.extract.visibility import SMALLEST_TYPE, WHITE, Colour

_NEAR = 8  # paragraphs over which a floating shape may reach
_BACKDROP = 100  # points of height, from which a shape in a header may lie under the body


class Backgrounds:
    def __init__(self, package: Package, formatting: Formatting) -> None:
        self._package, self._formatting = package, formatting
        self.of = cache(self._of)
        self._floating = cache(self._floating_in)
        self._has_graphics = cache(lambda root: next(root.iter(*tags(*GRAPHICS)), None) is not None)
        self.paper = colour_of(attribute(child(package.xml(package.main), "background"), "color")) or WHITE

    def _of(self, paragraph: Element) -> Colour | None:
        """None if it is not known: a picture, or whatever a floating shape may put there."""
        shading = self._formatting.theme.shading
        if background := shading(self._formatting.of_paragraph(paragraph)):
            return background
        holder, own = holder_of(paragraph), None
        while holder is not None:
            if name_of(holder) == "tc":
                table = next(holder.iterancestors("{*}tbl"), holder)
                layers = (
                    self._formatting.of_cell(holder),
                    self._formatting.of_row(holder),
                    self._formatting.of_table(table),
                )
                if background := shading(next((layer for layer in layers if "shd" in layer), {})):
                    return background
            else:
                shape = None if (own := graphic_around(holder)) is None else self._formatting.shape_of(own)
                if not shape or shape.is_filled:
                    return shape.fill if shape else None
            holder = holder_of(holder)
        return None if self._has_backdrop or self._has_shape_near(paragraph, own) else self.paper

    def _floating_in(self, block: Element) -> dict[Element, Shape | None]:
        """The shapes that could lie under text."""
        shapes = {own: self._formatting.shape_of(own) for own in block.iter(*tags(*GRAPHICS))}
        return {
            graphic: shape
            for graphic, shape in shapes.items()
            if not is_inside(graphic, "Fallback")
            and (not shape or (shape.floats and shape.is_filled and not 0 < shape.height <= SMALLEST_TYPE))
        }

    def _has_shape_near(self, paragraph: Element, own: Element | None) -> bool:
        if not self._has_graphics(paragraph.getroottree().getroot()):
            return False
        block = [paragraph, *paragraph.iterancestors("{*}p", "{*}tbl", "{*}sdt")][-1]
        near = (block, *islice(block.itersiblings(preceding=True), _NEAR), *islice(block.itersiblings(), _NEAR))
        return any(graphic is not own for element in near for graphic in self._floating(element))

    @cached_property
    def _has_backdrop(self) -> bool:
        package = self._package
        parts = (part for kind in ("header", "footer") for part in package.related(package.main, kind))
        shapes = (shape for part in parts if package.has(part) for shape in self._floating(package.xml(part)).values())
        return any(shape and shape.height > _BACKDROP for shape in shapes)
