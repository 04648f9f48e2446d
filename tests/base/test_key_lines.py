import random

import pytest

from pytest_skills.base.key_lines import key_lines


def test_comments_escapes_and_a_byte_order_mark():
    text = '\ufeff// {"x":\r\n{ /* "y": [\r\n*/ "a\\u002fb": "http://c",\r\n"d": [1,], }'
    assert key_lines(text) == {("a/b",): 3, ("d",): 4, ("d", 0): 4}


def test_broken_text_gives_the_keys_before_the_break():
    assert key_lines('{\n"a": [\n1,') == {("a",): 2, ("a", 0): 3}


@pytest.mark.parametrize("piece", ["[", "]", "}", '{"a":', '"\\', "a.", "'''", "/*", '"""\\'])
def test_long_runs_end(piece):
    assert key_lines("a = 1\n" + piece * 20_000)["a",] == 1


def test_any_text_gives_lines_within_it():
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(chance.choices("{}[]=:,.\"'\n#a\\/* ", k=chance.randrange(15)))
        assert all(1 <= line <= text.count("\n") + 1 for line in key_lines(text).values())
