"""mypyc's native types, with pure Python substitutes for when the engine is not compiled.

This module itself is never compiled. Uncompiled code may read a `vec` that compiled code made, but
must not pass one in. In a conditional expression that mixes a constant with an `i64`, write
`i64(constant)`, or mypyc boxes both values.
"""

from typing import TYPE_CHECKING

__all__ = ["append", "extend", "i64", "mypyc_attr", "vec"]

if TYPE_CHECKING:
    from librt.vecs import append, extend, vec
    from mypy_extensions import i64, mypyc_attr
else:
    i64 = int

    class vec:  # noqa: N801
        def __class_getitem__(cls, item):
            return lambda items=(), capacity=0: list(items)

    def append(items, item):
        items.append(item)
        return items

    def extend(items, more):
        items.extend(more)
        return items

    def mypyc_attr(**options):
        return lambda cls: cls
