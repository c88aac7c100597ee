from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts import presence
from accounts.models import User
from accounts.visitors import known_user
from common.parsing import LAST_ID, whole_number
from moderation import actions, reports
from moderation.models import Action

LATEST_REFUNDS = 100


@login_required
def account_status(request: HttpRequest) -> HttpResponse:
    """What has been done to the visitor's account, and why. Moderators are not named."""
    user = known_user(request)
    if request.method == "POST":
        number = whole_number(request.POST, "action", default=0, low=1, high=LAST_ID)
        reports.appeal(user, get_object_or_404(Action, pk=number), request.POST.get("text", ""))
        messages.success(request, "Your appeal is in the queue. Another moderator will hear it.")
        return redirect("standing")
    User.objects.filter(pk=user.pk).update(has_notice=False)
    presence.tell(user.pk, presence.COUNT_AGAIN)
    context = {
        "actions": actions.told_to(user).select_related("undone_by", "undoes", "appeal"),
        "refunds": user.refunds.select_related("match")[:LATEST_REFUNDS],
    }
    return render(request, "moderation/account_status.html", context)
