"""Import what a comparison needs, while another process reads the documents."""

from importlib import import_module


def warm_up() -> None:
    for name in ("pipeline", "render.terminal"):
        import_module(f"gitdiff_sections.{name}")
