"""Names that the program gives to data. They are stored in English, and shown in the user's language."""

from fracstudio.messages import english, tr

_PICK_TYPES = (tr("Fracture"), tr("Healed fracture"), tr("Fault"), tr("Bedding"), tr("Induced fracture"))
_OTHERS = (
    *(tr("Conductive fracture"), tr("Core description"), tr("Core samples")),
    *(tr("Core photos"), tr("Core UV"), tr("Layers")),
)
_TITLES = {english(title): title for title in (*_PICK_TYPES, *_OTHERS)}
PICK_TYPES = tuple(map(english, _PICK_TYPES))
"""Those that are offered for a pick made by hand."""


def name_title(name: str) -> str:
    """Any other name is shown as it was written."""
    return _TITLES.get(name, name)


def stored_name(title: str) -> str:
    """The reverse of `name_title`, for a name that the user has typed."""
    return next((name for name, each in _TITLES.items() if each == title), title)
