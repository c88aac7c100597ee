from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from games.facts import FOLLOWERS, Fact, Follower
        from moderation.fair_play import review

        FOLLOWERS["moderation.fair_play"] = Follower({Fact.JUDGED}, review)
