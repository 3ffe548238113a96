"""The closed list of what a Word file may hold without being hashed: it is read, or it is layout.

The names are those of ECMA-376 and of Microsoft's extensions to it, without their namespaces.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# By the type of their relation.
STORIES = _names("header footer footnotes endnotes comments")
PARTS = _names("""
    officeDocument styles stylesWithEffects numbering settings webSettings fontTable theme thumbnail printerSettings
    core-properties extended-properties custom-properties classificationlabels customXml glossaryDocument
    people commentsExtended commentsIds commentsExtensible documenttasks intelligence keyMapCustomizations metadata
    webextensiontaskpanes extensibility attachedToolbars
    image hdphoto hyperlink chart diagramData diagramLayout diagramQuickStyle diagramColors diagramDrawing
    oleObject package control aFChunk afChunk
""")

# These are looked into.
CONTAINERS = _names("""
    body p r tbl tr tc hyperlink fldSimple sdt sdtContent smartTag customXml ins moveTo ruby rubyBase rt
    footnote endnote comment AlternateContent Choice
""")
ATTRIBUTES = _names("""
    rsidR rsidRPr rsidRDefault rsidP rsidDel rsidTr paraId textId noSpellErr id type author date dateUtc initials userId
    anchor history tgtFrame docLocation instr fldLock dirty uri element Requires
""")
ELEMENTS = _names("""
    tab ptab br cr sym noBreakHyphen softHyphen oMath oMathPara footnoteReference endnoteReference commentReference
    symEx altChunk del moveFrom delText delInstrText Fallback background
    footnoteRef endnoteRef annotationRef separator continuationSeparator lastRenderedPageBreak proofErr
    bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd permStart permEnd
    moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd
    customXmlInsRangeStart customXmlInsRangeEnd customXmlDelRangeStart customXmlDelRangeEnd
    customXmlMoveFromRangeStart customXmlMoveFromRangeEnd customXmlMoveToRangeStart customXmlMoveToRangeEnd
    customXmlConflictInsRangeStart customXmlConflictInsRangeEnd customXmlConflictDelRangeStart
    customXmlConflictDelRangeEnd
    rPrChange sectPr tblPr tblPrEx tblGrid trPr tcPr sdtPr sdtEndPr smartTagPr customXmlPr rubyPr
""") | {""}  # a comment in the XML has no name

# These are resolved through the styles, and are layout within the range that `visibility.py` finds harmless.
PROPERTY_GROUPS = _names("pPr rPr")
PROPERTIES = _names("""
    pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
    snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment
    textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange collapsed
    rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof vanish specVanish
    webHidden color w kern position sz szCs highlight u effect bdr fitText vertAlign rtl cs em lang eastAsianLayout
    oMath rPrChange ins del moveFrom moveTo
    textFill glow reflection textOutline scene3d props3d ligatures numForm numSpacing stylisticSets cntxtAlts
""") | {""}

# Fields that are read, or that Word fills from the document's own numbers and headings.
FIELDS = _names("""
    HYPERLINK SYMBOL EQ MACROBUTTON LISTNUM PAGE NUMPAGES SECTIONPAGES FORMTEXT FORMCHECKBOX FORMDROPDOWN
    TOC TC XE TA INDEX TOA REF PAGEREF NOTEREF STYLEREF SEQ ADVANCE AUTONUM AUTONUMLGL AUTONUMOUT
""")

# In a drawing, these are passed over with all that they hold.
GRAPHIC_STYLING = _names("""
    Fallback extLst style bodyPr ln solidFill gradFill pattFill noFill grpFill effectLst effectDag scene3d sp3d avLst
    ahLst wrapNone wrapSquare wrapTight wrapThrough wrapTopAndBottom sizeRelH sizeRelV cNvGraphicFramePr cNvPicPr
    cNvSpPr cNvCnPr cNvGrpSpPr nvPr stretch tile shapetype fill stroke shadow lock wrap anchorlock path formulas handles
""") | {""}
# And of these, only the attributes that are named here say something.
GRAPHIC_ELEMENTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        _names("""
            inline anchor simplePos positionH positionV posOffset align pctPosHOffset pctPosVOffset extent effectExtent
            graphic graphicData pic nvPicPr blipFill blip spPr off ext chOff chExt wsp wgp wpc grpSp grpSpPr
            txbx bg whole txbxContent AlternateContent Choice rect textbox textpath group OLEObject objectEmbed control
            LinkType LockedField FieldCodes
        """),
        (),
    ),
    **dict.fromkeys(("docPr", "cNvPr"), ("hidden",)),
    "xfrm": ("rot", "flipH", "flipV"),
    "imagedata": ("cropleft", "croptop", "cropright", "cropbottom"),
    "prstGeom": ("prst",),
    "shape": ("path",),
    "hlinkClick": ("id",),
}
GRAPHIC_DEFAULTS = _names("0 false rect") | {""}
# A drawing with one of these is read, as text or as a picture.
SHOWN_AS_CONTENT = _names("txbxContent blip imagedata textpath chart relIds")
