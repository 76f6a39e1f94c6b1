"""Which language the user reads: that of `FRACSTUDIO_LANGUAGE`, else the preferred one, else the system's."""

import locale
import os
import re
import sys
from functools import cache
from pathlib import Path

from fracstudio.home import store_choice, stored_choice

VARIABLE = "FRACSTUDIO_LANGUAGE"
ENGLISH, CHINESE = "en", "zh_CN"
LANGUAGES = {ENGLISH: "English", CHINESE: "简体中文"}
"""Each in its own name, so that its readers find it whatever the window shows."""
PSEUDO_LANGUAGE = "pseudo"
"""English with every letter changed. It shows up text that is not translated, and logic that reads a sentence."""

_TRADITIONAL = {"hant", "tw", "hk", "mo"}


@cache
def language() -> str:
    """Chosen once, at the start, since titles are made as their modules load."""
    if named := os.environ.get(VARIABLE):
        return named if named == PSEUDO_LANGUAGE else known_as(named) or ENGLISH
    return preferred_language() or next(filter(None, map(known_as, _system_languages())), ENGLISH)


def preferred_language() -> str:
    """One of `LANGUAGES`, or "" to follow the system."""
    name = stored_choice("language")
    return name if name in LANGUAGES else ""


def prefer_language(name: str) -> None:
    """It takes effect at the next start."""
    store_choice("language", name)


def known_as(tag: str) -> str:
    """Which of `LANGUAGES` a tag such as zh_CN.UTF-8, zh-Hans-HK or en-GB asks for, or "".

    Readers of Traditional Chinese use other terms of the trade, so they get Simplified only by choosing it.
    """
    first, *rest = re.split(r"[-_.@]", tag.strip().lower())
    if first == "zh" and ("hans" in rest or _TRADITIONAL.isdisjoint(rest)):
        return CHINESE
    return first if first in LANGUAGES else ""


def _system_languages() -> list[str]:
    """The tags of the languages that the user has asked the system for, the first choice first."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return (_apple_languages() if sys.platform == "darwin" else []) or _posix_languages()


def _apple_languages() -> list[str]:
    """A program that is started from the Finder has no LANG."""
    import plistlib

    try:
        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
    except (OSError, ValueError):
        return []
    return settings.get("AppleLanguages", [])


def _posix_languages() -> list[str]:
    """As GNU gettext reads them: LANGUAGE lists choices, unless the locale is C."""
    tag = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    return [] if tag in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), tag]
