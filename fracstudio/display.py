"""Whether a window can be shown. Qt aborts the process if it is asked to find out."""

import os
import sys


def has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return named or sys.platform in ("win32", "darwin")
