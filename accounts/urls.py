from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import sign_in, views

urlpatterns = [
    path("account", views.account, name="account"),
    path("account/guest", views.become_guest, name="become-guest"),
    path("account/link/<str:secret>", sign_in.personal_link, name="personal-link"),
    path("sign-in", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out", LogoutView.as_view(next_page="home"), name="sign-out"),
    path("recover", sign_in.recover, name="recover"),
    path("recover/email", sign_in.EmailReset.as_view(), name="email-reset"),
    path("recover/<uidb64>/<token>", sign_in.NewPassword.as_view(), name="new-password"),
]
