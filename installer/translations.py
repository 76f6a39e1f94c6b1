"""Brings each catalogue of translations up to date with the code, compiles it, and lists what is left to translate.

    python -m installer.translations

docs/translating.md has the steps and the glossary.
"""

import ast
import sys
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted(ROOT.glob("resources/locale/*/LC_MESSAGES/fracstudio.po"))

Id = str | tuple[str, str]
"""An English pattern, or its singular and plural."""

SEPARATORS = (", ", "; ", ": ", ". ")
"""What `joined` puts between its parts."""
ARGPARSE: tuple[Id, ...] = (
    "usage: ",
    "positional arguments",
    "options",
    "show this help message and exit",
    "%(prog)s: error: %(message)s\n",
    "argument %(argument_name)s: %(message)s",
    "ambiguous option: %(option)s could match %(matches)s",
    "expected one argument",
    "expected at least one argument",
    ("expected %s argument", "expected %s arguments"),
    "ignored explicit argument %r",
    "invalid %(type)s value: %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)",
    "not allowed with argument %s",
    "one of the arguments %s is required",
    "the following arguments are required: %s",
    "unrecognized arguments: %s",
)


def message_ids() -> list[Id]:
    """Every message of the product. gettext goes by the singular, so one that also has a plural stands once."""
    found = {*_in_code(), *_in_resources(), *SEPARATORS, *ARGPARSE}
    counted = {id[0] for id in found if isinstance(id, tuple)}
    return sorted(found - counted, key=str)


def _in_code() -> Iterator[Id]:
    for path in (ROOT / "fracstudio").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("tr"), [ast.Constant(str(id)), *_]):
                    yield id
                case ast.Call(ast.Name("trn"), [ast.Constant(str(singular)), ast.Constant(str(plural)), *_]):
                    yield singular, plural


def _in_resources() -> Iterator[str]:
    def table(name: str) -> dict:
        return tomllib.loads((ROOT / "resources" / name).read_text("utf-8"))

    for name in ("families.toml", "minerals.toml"):
        yield from (entry["title"] for entry in table(name).values())
    yield from (rock["name"] for rock in table("lithologies.toml")["class"])


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def untranslated(catalogue: Catalog) -> list[Id]:
    return [each.id for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]  # type: ignore[misc]


def forms(text: object) -> list[str]:
    """The one wording of a message, or each of those that depend on a count."""
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def update(path: Path) -> Catalog:
    """Adds the new messages, drops those that are gone, and writes the .po and the .mo."""
    catalogue, template = read(path), Catalog()
    for id in message_ids():
        template.add(id)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "90 % band" for a format
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)
    catalogue = read(path)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return catalogue


def main() -> int:
    missing = [f"{path.parts[-3]}: {id!r}" for path in CATALOGUES for id in untranslated(update(path))]
    print(*missing, f"{len(missing)} left to translate.", sep="\n")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
