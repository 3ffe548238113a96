"""Editing Word files: what the Word redline and the Word merge share."""
