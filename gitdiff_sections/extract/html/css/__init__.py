"""As much of CSS as decides what a reader sees: from a page's own sheets to the look of each element."""
