"""Prints what a checkout offers to programs. Run it with `manage.py shell` in that checkout.

With a release's surface on standard input, it looks up that release's Python names instead, so
that a name which has moved is found wherever its old import leads.
"""

import ast
import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path

from celery import current_app
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver


def defined_in(body):
    for node in body:
        if isinstance(node, ast.Assign):
            yield from (each.id for each in ast.walk(node.targets[0]) if isinstance(each, ast.Name))
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield node.target.id
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        if isinstance(node, ast.ClassDef):
            yield from (f"{node.name}.{name}" for name in defined_in(node.body))


def public_names():
    for path in sorted([*Path("engine").rglob("*.py"), *Path("lab").rglob("*.py")]):
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        for name in defined_in(ast.parse(path.read_bytes()).body):
            if not re.search(r"(^|\.)_", name):
                yield f"{module}:{name}"


def parameters(name):
    """Each as [name, kind, whether it may be left out]. A name that is gone gives "missing"."""
    module, _, path = name.partition(":")
    try:
        found = import_module(module)
        for part in path.split("."):
            if part in getattr(found, "__dataclass_fields__", ()):
                return None
            found = getattr(found, part)
        signature = inspect.signature(found)
    except (ImportError, AttributeError):
        return "missing"
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, each.default is not each.empty or "VAR" in each.kind.name]
        for each in signature.parameters.values()
    ]


def routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def flags(name, app):
    parser = load_command_class(app, name).create_parser("fairhand", name)
    return sorted(set(re.findall(r"--[a-z][\w-]*", parser.format_help())))


given = sys.stdin.read()
names = json.loads(given)["names"] if given else public_names()
current_app.loader.import_default_modules()
surface = {
    "names": {name: parameters(name) for name in names},
    "routes": [route for route in routes(get_resolver()) if not route.startswith(("admin/", "^"))],
    "commands": {
        name: flags(name, app) for name, app in get_commands().items() if Path(app).is_dir()
    },
    "tasks": sorted(name for name in current_app.tasks if not name.startswith("celery.")),
}
print(json.dumps(surface))
