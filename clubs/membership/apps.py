from django.apps import AppConfig


class MembershipConfig(AppConfig):
    name = "clubs.membership"

    def ready(self) -> None:
        from chat.access import RULES
        from clubs.membership.access import chat_access

        RULES["club"] = chat_access
