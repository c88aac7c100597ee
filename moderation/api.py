from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.users import named_user
from accounts.visitors import api_route, known_user
from common.parsing import json_body
from engine.shapes import as_text, as_whole
from games.store import find_match
from moderation import evidence, reports


@api_route("POST")
def create_report(request: HttpRequest) -> HttpResponse:
    user, body = known_user(request), json_body(request)
    text = as_text(body.get("text"), "`text`")
    if "message" in body:
        message = evidence.reportable_message(user, as_whole(body["message"], "`message`"))
        made = reports.report(user, message.author, text, message=message)
    else:
        match = find_match(as_text(body["match"], "`match`")) if "match" in body else None
        made = reports.report(user, named_user(body), text, match=match)
    return JsonResponse({"id": made.pk})
