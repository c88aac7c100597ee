"""Cases used to know people by name alone, and kept the names and words of deleted accounts."""

import re
from collections import defaultdict
from typing import Any

from django.db import migrations

from accounts.names import name_key


def keep_removed_handles(apps: Any, schema_editor: Any) -> None:
    """A member whom a moderator renamed can sign in again under the name that they knew."""
    renames = apps.get_model("moderation", "Action").objects.filter(kind="rename")
    for action in renames.filter(subject__kind="member").iterator():
        apps.get_model("accounts", "FormerName").objects.get_or_create(
            user_id=action.subject_id, key=name_key(action.detail["old_name"])
        )


def mend_cases(apps: Any, schema_editor: Any) -> None:
    reports = apps.get_model("moderation", "Report").objects
    reports.filter(appealed__undone_by__isnull=False).update(is_open=False)
    for report in reports.select_related("subject", "reporter", "message").iterator():
        _find_authors(apps, report)
        if report.reporter is None:
            report.text = _with_ids(apps, report)
        if not report.is_open:
            is_gone = report.subject.kind == "deleted"
            report.chat = [line for line in report.chat if line["user_id"] and not is_gone]
            if report.reporter and report.reporter.kind == "deleted":
                report.text = ""
        report.save(update_fields=["chat", "text"])
        report.quoted.set({line["user_id"] for line in report.chat} - {None})


def _rooms(report: Any) -> list[str]:
    if report.message:
        return [report.message.room]
    if report.match_id:
        return [f"table:{report.match_id}", f"watch:{report.match_id}"]
    return ["dm:{}:{}".format(*sorted([report.subject_id, report.reporter_id]))]


def _find_authors(apps: Any, report: Any) -> None:
    """A message leaves the database only with its author, so a line without one is theirs."""
    if not report.chat:
        return
    stored = apps.get_model("chat", "Message").objects.filter(room__in=_rooms(report))
    minutes = {line["at"] for line in report.chat}
    said: defaultdict[int, set[tuple[str, str]]] = defaultdict(set)
    names = {}
    for message in stored.select_related("author").order_by("pk").iterator():
        if (at := f"{message.sent_at:%d %b %H:%M}") in minutes:
            said[message.author_id] |= {(at, text) for text in (message.text, *message.earlier)}
            names[message.author_id] = message.author.name
    quoted = defaultdict(set)
    for line in report.chat:
        quoted[line["name"]].add((line["at"], line["text"]))
    # Two people may have said the same in one minute, so the surest matches are made first:
    # those who have kept their names, and then those who said the most.
    ids: dict[str, int] = {}
    for name in sorted(quoted, key=lambda name: (name not in names.values(), -len(quoted[name]))):
        authors = [author for author in said if quoted[name] <= said[author]]
        if authors:
            ids[name] = next((author for author in authors if names[author] == name), authors[0])
            del said[ids[name]]
    parties = {user.name: user.pk for user in (report.subject, report.reporter) if user}
    for line in report.chat:
        line["user_id"] = (parties | ids).get(line["name"])
        if line["user_id"] is None:
            line["name"] = "A deleted account"


def _with_ids(apps: Any, report: Any) -> str:
    text: str = report.text
    if opened := re.fullmatch(r"Opened by (.+)\.", text):
        opener = apps.get_model("accounts", "User").objects.filter(name=opened[1]).first()
        return f"Opened by <user {opener.pk}>." if opener else "Opened by a moderator."
    seats = apps.get_model("games", "Seat").objects.filter(match=report.match_id)
    if other := seats.exclude(user=report.subject_id).first():
        return re.sub(
            r"(?<=matches against ).+(?=, within a week)", f"<user {other.user_id}>", text
        )
    return text


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_former_names_and_forms"),
        ("chat", "0001_initial"),
        ("moderation", "0003_refunds_and_quoted"),
    ]
    operations = [
        migrations.RunPython(keep_removed_handles, migrations.RunPython.noop),
        migrations.RunPython(mend_cases, migrations.RunPython.noop),
    ]
