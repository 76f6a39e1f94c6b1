import ast
import os
import pickle
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from fracstudio import InputError, messages
from fracstudio.formatting import area, length, number, parse_number
from fracstudio.lengths import Length, prefer_unit
from fracstudio.messages import english, from_json, is_pattern, joined, listed, shortened, shown, to_json, tr

SOURCE = Path(messages.__file__).parent


def calls():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn"):
                yield f"{path.name}:{node.lineno}", node


def test_every_message_has_a_literal_pattern_and_a_value_for_each_name():
    for place, call in calls():
        plural = call.func.id == "trn"
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if plural else set())
        for pattern in call.args[: 1 + plural]:
            assert isinstance(pattern, ast.Constant), place
            assert is_pattern(pattern.value), place
            names = {name for _, name, _, _ in Formatter().parse(pattern.value) if name}
            assert None in given or names <= given, place


def test_the_pseudo_language_changes_our_words_and_not_the_users():
    code = "from fracstudio.messages import *; print(ascii(tr('No {name}', name='GR {x}')))"
    environment = os.environ | {"FRACSTUDIO_LANGUAGE": "pseudo"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    assert done.stdout.strip() == ascii("Ñó GR {x}")


def test_a_message_is_stored_as_ids_and_values_and_follows_the_preferred_unit():
    net = tr("{net:.1f} net in {wells}.", net=Length(30.48), wells=listed(["A", "B", "C"], most=2))
    message = joined([net, "", tr("Done.")])
    assert message == "30.5 m net in A, B and 1 more. Done."
    assert "30.5" not in str(to_json(message))
    prefer_unit("ft")
    for again in (shown(message), from_json(to_json(message)), pickle.loads(pickle.dumps(message))):
        assert again == "100.0 ft net in A, B and 1 more. Done."
    assert english(from_json(to_json(message))) == message
    assert (length(30.48), area(0.3048**2), length(2, "mm")) == ("100 ft", "1 ft²", "2 mm")


@pytest.mark.parametrize("pattern", ["{x.__class__}", "{x[0]}", "{x:999999999}", "{x!r}", "{"])
def test_a_stored_pattern_can_only_name_its_values(pattern):
    with pytest.raises(ValueError, match="not a message"):
        from_json([pattern, "", {"x": "a"}])


def test_numbers_are_written_without_needless_exponents():
    values = 12345.6, 0.012345, -0.0, 2.0, 1e200, float("nan")
    assert [number(value) for value in values] == ["12,346", "0.0123", "0", "2", "1e+200", "nan"]


@pytest.mark.parametrize("text", ["2450.5", "2450,5", " +2450,50 ", "２４５０。５", "2.4505e3"])
def test_either_decimal_mark_is_read(text):
    assert parse_number(text) == 2450.5


@pytest.mark.parametrize("text", ["2,450", "2.450,5", "2,450.5", "2 450", "2_450", "nan", "1e999", ""])
def test_what_might_be_misread_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


def test_shortened_names_of_a_field_still_differ():
    first, second = (shortened(f"State of the Long Creek Unit 14-{end}", 20) for end in ("1H", "2H"))
    assert (first, second) == ("State of t…nit 14-1H", "State of t…nit 14-2H")
