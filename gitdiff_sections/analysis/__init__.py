"""What the edits mean: references, highlights and replaced terms."""
