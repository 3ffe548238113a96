"""How the link opens that stands for another file, or for a label that this file does not have."""

INCLUDE = "include: "
REFERENCE = "reference: "
