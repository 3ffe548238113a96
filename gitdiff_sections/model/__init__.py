"""The records that every stage of the pipeline speaks.

Readers yield `Block`s, segmenting makes a `Document` of their `Token`s, aligning two gives `Pairing`s,
and diffing those a `Comparison`.
"""

from gitdiff_sections.model.changes import (
    Cause,
    Change,
    Comparison,
    Edit,
    FileStatus,
    Finding,
    Highlight,
    HighlightKind,
    Op,
    Pairing,
    ReplacedTerm,
    Severity,
    Status,
)
from gitdiff_sections.model.document import Cut, Document, Reading, Section
from gitdiff_sections.model.history import Commit, ReviewedCommit, Revision
from gitdiff_sections.model.origin import Origin
from gitdiff_sections.model.source import (
    AsideKind,
    Attachment,
    BesideText,
    Block,
    BlockKind,
    Cell,
    Extraction,
    Format,
    Inset,
    Kind,
    Picture,
    Run,
    Scan,
    SetAside,
    Style,
    Unreadable,
)
from gitdiff_sections.model.tokens import Token, count_words, spell
from gitdiff_sections.model.topic import Topic
from gitdiff_sections.model.tree import Node, NodeKind, owners, walk
from gitdiff_sections.model.unread import Box, Face, Print, Trace

__all__ = [
    "AsideKind",
    "Attachment",
    "BesideText",
    "Block",
    "BlockKind",
    "Box",
    "Cause",
    "Cell",
    "Change",
    "Commit",
    "Comparison",
    "Cut",
    "Document",
    "Edit",
    "Extraction",
    "Face",
    "FileStatus",
    "Finding",
    "Format",
    "Highlight",
    "HighlightKind",
    "Inset",
    "Kind",
    "Node",
    "NodeKind",
    "Op",
    "Origin",
    "Pairing",
    "Picture",
    "Print",
    "Reading",
    "ReplacedTerm",
    "ReviewedCommit",
    "Revision",
    "Run",
    "Scan",
    "Section",
    "SetAside",
    "Severity",
    "Status",
    "Style",
    "Token",
    "Topic",
    "Trace",
    "Unreadable",
    "count_words",
    "owners",
    "spell",
    "walk",
]
