from importlib import import_module

from django.apps import AppConfig

from ops.monitoring import logs


class OpsConfig(AppConfig):
    name = "ops"

    def ready(self) -> None:
        # Importing it sets Celery's default application, which any process needs to send a task.
        import_module("config.celery")
        logs.capture_everything()
