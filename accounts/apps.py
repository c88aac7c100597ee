from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts.visitors import on_sign_out

        # The signal also covers the admin's own way to sign out.
        user_logged_out.connect(on_sign_out)
