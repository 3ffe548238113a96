"""The elements that hold the settings of a paragraph, a run, a section or a table."""

from gitdiff_sections.extract.docx.markup import Element, child, name_of, tags
from gitdiff_sections.wordml.editing import index_after, make

# Word refuses settings that are out of order (ECMA-376, part 1, A.1).
_ORDERS = {
    "pPr": """pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
        suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
        snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
        textboxTightWrap outlineLvl divId cnfStyle""",
    "rPr": """rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
        vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em
        lang eastAsianLayout specVanish oMath""",
    "sectPr": """footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType cols formProt vAlign
        noEndnote titlePg textDirection bidi rtlGutter docGrid printerSettings""",
    "tblPr": """tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing
        tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription""",
    "tcPr": "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark",
    "Borders": "top start left bottom end right insideH insideV tl2br tr2bl",
    "pBdr": "top left bottom right between bar",
}


def settings_of(owner: Element) -> Element:
    """Those of a paragraph, its mark, a run, a table, a row or a cell. They are added if it has none."""
    name = name_of(owner)
    wanted = "rPr" if name == "pPr" else f"{name}Pr"
    settings = child(owner, wanted)
    if settings is None:
        later = list(owner.iterchildren(*tags("sectPr", "pPrChange")))
        owner.insert(len(owner) - len(later) if name == "pPr" else index_after(owner, "tblPrEx"), make(wanted))
        return settings_of(owner)
    return settings


def put_setting(settings: Element, setting: Element) -> None:
    """In its place among the others."""
    order = _order_in(settings)
    earlier = order[: order.index(name_of(setting))]
    settings.insert(sum(name_of(own) in earlier for own in settings), setting)


def sort_settings(settings: Element) -> None:
    """Those that have no fixed place go last."""
    if order := _order_in(settings):
        settings[:] = sorted(settings, key=lambda own: [*order, name_of(own)].index(name_of(own)))


def _order_in(settings: Element) -> list[str]:
    return next((names.split() for name, names in _ORDERS.items() if name_of(settings).endswith(name)), [])
