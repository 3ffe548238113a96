"""The guard's settings, stored in `.gitdiff-sections/config.toml`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

import tomli

from gitdiff_sections.errors import SectionsError

SETTINGS_PATH = ".gitdiff-sections/config.toml"
FORMAT_VERSION = 1

SEVERITIES = {
    "removed": "error",
    "heavily-changed": "error",
    "passage-removed": "error",
    "protected": "error",
    "unreadable": "error",
    "left-guard": "error",
    "conflict-left": "error",
    "duplicate-number": "warning",
    "added": "warning",
    "moved-out": "warning",
    "obligation-removed": "warning",
    "stale-reference": "warning",
    "term-left-behind": "warning",
    "definition-changed": "warning",
    "undefined-term": "warning",
    "untracked-change": "warning",
    "item-removed": "warning",
    "unverified": "warning",
    "unexplained": "warning",
}


@dataclass(frozen=True)
class Settings:
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    protect: tuple[str, ...] = ()
    max_lost: float = 0.5
    max_removed_words: int = 50
    severity: Mapping[str, str] = field(default_factory=SEVERITIES.copy)

    @property
    def guarded_patterns(self) -> tuple[str, ...]:
        return (*self.include, *self.series)


DEFAULTS = Settings()


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(item, str) and item.strip() and item.isprintable() for item in value
    )


_EXPECTED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "format_version": (
        lambda value: type(value) is int and value == FORMAT_VERSION,
        "1; a later version needs a newer gitdiff-sections",
    ),
    **dict.fromkeys(("include", "exclude", "series"), (_is_names, 'a list of patterns, such as ["policies/**"]')),
    "protect": (_is_names, 'a list of headings, such as ["Limitation of Liability"]'),
    "max_lost": (lambda value: type(value) in (int, float) and 0 < value <= 1, "a number above 0 and at most 1"),
    "max_removed_words": (lambda value: type(value) is int and value > 0, "a whole number above 0"),
    "severity": (lambda value: isinstance(value, dict), "a table"),
}


def parse_settings(data: bytes) -> Settings:
    try:
        table = tomli.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise SectionsError(f"{SETTINGS_PATH} is not valid TOML in UTF-8: {error}") from None
    for key, value in table.items():
        _require_known(key, _EXPECTED, "key")
        is_valid, description = _EXPECTED[key]
        if not is_valid(value):
            raise SectionsError(f"{SETTINGS_PATH}: `{key}` must be {description}")
    for rule, level in table.get("severity", {}).items():
        _require_known(rule, SEVERITIES, "rule")
        if level not in ("error", "warning", "off"):
            raise SectionsError(f'{SETTINGS_PATH}: the severity of `{rule}` must be "error", "warning" or "off"')
    table.pop("format_version", None)
    table["severity"] = SEVERITIES | table.get("severity", {})
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}
    return Settings(**fields)


def _require_known(name: str, known: Mapping[str, Any], noun: str) -> None:
    if name not in known:
        close = get_close_matches(name, known, n=1)
        hint = f"did you mean `{close[0]}`?" if close else f"known are {', '.join(known)}"
        raise SectionsError(f"{SETTINGS_PATH}: unknown {noun} `{name}`; {hint}")


def settings_in_force(old: bytes | None, proposed: Settings) -> tuple[Settings, list[str]]:
    """The settings that judge a change, and what to say about them. A change cannot loosen its own check."""
    if old is None:
        settings = _no_looser_than_default(proposed)
        note = f"{SETTINGS_PATH} is new: what it loosens applies from the next change on."
    else:
        try:
            settings = parse_settings(old)
        except SectionsError as error:  # a typo must not block its own mend
            return DEFAULTS, [f"The settings before this change are invalid, so the defaults apply. {error}"]
        note = f"{SETTINGS_PATH} changed: this change is judged by the settings before it."
    return settings, [] if settings == proposed else [note]


def _no_looser_than_default(settings: Settings) -> Settings:
    return replace(
        settings,
        exclude=(),
        max_lost=min(settings.max_lost, DEFAULTS.max_lost),
        max_removed_words=min(settings.max_removed_words, DEFAULTS.max_removed_words),
        severity={rule: "error" if SEVERITIES[rule] == "error" else level for rule, level in settings.severity.items()},
    )
