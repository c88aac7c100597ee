from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "training.daily"

    def ready(self) -> None:
        from games.sources import HOOKS
        from table.terms import Source
        from training.daily.at_the_table import PRACTICE, TRY

        HOOKS.update({Source.DAILY: TRY, Source.ARCHIVE: PRACTICE})
