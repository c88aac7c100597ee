"""What Safari needs of our CSS."""

import re

from django.conf import settings


def test_user_select_always_has_its_prefix():
    sheets = list((settings.ASSETS_DIR / "static/css").glob("*.css"))
    rules = [rule for path in sheets for rule in re.findall(r"{[^{}]*}", path.read_text())]
    found = [(rule, value) for rule in rules for value in re.findall(r"\suser-select: (\w+)", rule)]
    assert found
    assert [rule for rule, value in found if f"-webkit-user-select: {value}" not in rule] == []
