"""Import what a comparison needs, while another process reads the documents."""

from importlib import import_module


def preload() -> None:
    for name in (".pipeline", ".guard.rules", ".render.terminal"):
        import_module(name, "gitdiff_sections")
