"""The fields of a request, declared once for both validation and the OpenAPI description.

A field's type carries a `Check`. The checks are the ones that read records (`engine.shapes`), so a
wrong value is refused in the same words everywhere, and "2" or true is never taken for a number.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import Annotated, Any, ClassVar, Self

from django.http import QueryDict
from pydantic import BaseModel, GetCoreSchemaHandler, GetJsonSchemaHandler, model_validator
from pydantic_core import PydanticUseDefault, core_schema

from common.parsing import as_one_of, parse_whole
from engine.errors import quoted
from engine.shapes import Json, as_flag, as_text, as_whole, as_whole_between

YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
Reader = Callable[[Any, str], object]
"""Takes a value and what to call it. It returns the clean value, or raises a refusal."""


class Check:
    """Reads a field with `read`. The keywords in `schema` go into the field's description."""

    def __init__(self, read: Reader, what: str = "", **schema: object) -> None:
        self.read, self.what, self.schema = read, what, schema

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.with_info_before_validator_function(self._validate, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        return handler(schema) | self.schema

    def _validate(self, value: object, info: core_schema.ValidationInfo) -> object:
        # A field that is named for a Python keyword, such as `from_`, ends in an underscore.
        return self.read(value, self.what or f"`{info.field_name}`".replace("_`", "`"))


class QueryCheck(Check):
    """Forms send a parameter that was not filled in as blank, so a blank one has its default."""

    def _validate(self, value: object, info: core_schema.ValidationInfo) -> object:
        if not str(value).strip():
            raise PydanticUseDefault
        return super()._validate(value, info)


def between(low: int, high: int) -> Check:
    return Check(partial(as_whole_between, low=low, high=high), minimum=low, maximum=high)


def query_between(low: int, high: int) -> Check:
    def read(text: str, what: str) -> int:
        return as_whole_between(parse_whole(text, what), what, low, high)

    return QueryCheck(read, minimum=low, maximum=high)


def choice(words: Collection[str], kind: type[Check] = Check) -> Check:
    return kind(partial(as_one_of, known=words), enum=list(words))


def one_required(*names: str) -> Json:
    """For the description of a body that needs at least one of these fields."""
    return {"anyOf": [{"required": [name]} for name in names]}


Text = Annotated[str, Check(as_text)]
Whole = Annotated[int, Check(as_whole)]
Flag = Annotated[bool, Check(as_flag)]
QueryFlag = Annotated[bool, QueryCheck(lambda text, what: as_one_of(text, what, YES + NO) in YES)]


class Fields(BaseModel, strict=True, use_attribute_docstrings=True):
    """The fields of a JSON body. A field's docstring becomes its description.

    >>> class Order(Fields):
    ...     cups: Annotated[int, between(1, 9)]
    ...     iced: Flag = False
    >>> Order.model_validate({"cups": "2"})
    Traceback (most recent call last):
    engine.errors.MalformedError: `cups` must be a whole number, not '2'.
    >>> order = Order.model_validate({"cups": 2, "iced": True, "milk": True})
    >>> order.ignore("iced", when="in winter")
    >>> list(order.warnings(["cups", "iced", "milk"]))
    ['`iced` has no effect in winter.', "Unknown field 'milk' was ignored."]
    """

    most_bytes: ClassVar[int] = 16 * 1024
    noun: ClassVar[str] = "field"
    missing: ClassVar[str | None] = None
    """What a required field's check is given when the field is left out, so that it refuses."""
    _ignored: dict[str, str] = {}

    @classmethod
    def unused(cls, given: Json) -> dict[str, str]:
        """The fields that the others leave with no effect, and when. Their values go unchecked."""
        return {}

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, given: Json, validate: Callable[[Json], Self]) -> Self:
        unused = cls.unused(given)
        used = {name: value for name, value in given.items() if name not in unused}
        required = (name for name, field in cls.model_fields.items() if field.is_required())
        fields = validate(dict.fromkeys(required, cls.missing) | used)
        fields._ignored = unused
        return fields

    def ignore(self, *names: str, when: str) -> None:
        """For a route that finds, as it works, that these fields have no effect."""
        self._ignored = dict.fromkeys(names, when) | self._ignored

    def warnings(self, sent: Iterable[str]) -> Iterator[str]:
        known = {field.alias or name for name, field in type(self).model_fields.items()}
        for name in sent:
            if name not in known:
                yield f"Unknown {self.noun} {quoted(name)} was ignored."
            elif name in self._ignored:
                yield f"`{name}` has no effect {self._ignored[name]}."


class QueryFields(Fields):
    """The parameters of a query string. A page can read the same ones as a route, with `of`."""

    noun = "query parameter"
    missing = ""

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        return cls.model_validate(query.dict())
