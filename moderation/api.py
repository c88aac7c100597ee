from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router

from accounts.api import Who
from accounts.visitors import known_user
from common.api import JsonBody, Made
from common.fields import Text, Whole, one_required
from engine.shapes import Json
from games.store import find_match
from moderation import evidence, reports

router = Router()


class NewReport(Who, json_schema_extra=one_required("message", "user_id", "name")):
    """About a `message`, or about a person, who is named by `user_id` or `name`."""

    text: Text
    message: Whole | None = None
    match: Text | None = None

    @classmethod
    def unused(cls, given: Json) -> dict[str, str]:
        if "message" in given:
            return dict.fromkeys(("user_id", "name", "match"), "when there is a `message`")
        return super().unused(given)


@router.post("reports", response=Made)
def create_report(request: HttpRequest, body: JsonBody[NewReport]) -> HttpResponse:
    """Report a message or a player to the moderators."""
    user = known_user(request)
    if body.message is not None:
        message = evidence.reportable_message(user, body.message)
        made = reports.report(user, message.author, body.text, message=message)
    else:
        match = None if body.match is None else find_match(body.match)
        made = reports.report(user, body.find(), body.text, match=match)
    return JsonResponse({"id": made.pk})
