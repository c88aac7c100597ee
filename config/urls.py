from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path, re_path

from accounts.sign_in import admin_sign_in
from common.middleware import no_such_route
from ops.monitoring import metrics, probes

admin.site.site_header = admin.site.site_title = "Fairhand"
admin.site.unregister(Group)  # The Moderator group's powers are fixed in code.

urlpatterns = [
    path("api/v1/", include("ops.api")),  # First, or each call would be tried against every page.
    path("", include("pages.urls")),
    path("", include("training.daily.urls")),
    path("", include("training.ladder.urls")),
    path("", include("training.puzzles.urls")),
    path("", include("clubs.events.urls")),
    path("", include("clubs.membership.urls")),
    path("", include("analysis.urls")),
    path("", include("moderation.urls")),
    path("", include("games.urls")),
    path("", include("ratings.urls")),
    path("", include("chat.urls")),
    path("", include("accounts.urls")),
    path("livez", probes.liveness),
    path("healthz", probes.health),
    path("readyz", probes.readiness),
    path("metrics", metrics.report),
    path("admin/login/", admin_sign_in),
    path("admin/", admin.site.urls),
    re_path("^api/", no_such_route),
]

handler400 = "common.middleware.bad_request"
handler500 = "common.middleware.server_error"
