from importlib import import_module

from django.apps import AppConfig

from ops.monitoring import logs


class OpsConfig(AppConfig):
    name = "ops"

    def ready(self) -> None:
        # Makes it Celery's default application in every process that may send a task.
        import_module("config.celery")
        logs.capture_everything()
