"""What the window remembers from one start to the next."""

from PySide6.QtCore import QSettings

from fracstudio.home import home


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
