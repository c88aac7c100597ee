from pathlib import Path

from django.http import HttpRequest, HttpResponse

from accounts.visitors import api_route

DESCRIPTION = Path(__file__).with_suffix(".yaml")


@api_route("GET")
def description(request: HttpRequest) -> HttpResponse:
    return HttpResponse(DESCRIPTION.read_bytes(), content_type="application/yaml")
