from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "apps.scenes"

    def ready(self) -> None:
        from apps.scenes.usage import scenes_of
        from apps.tools.usage import FINDERS

        FINDERS.append(scenes_of)
