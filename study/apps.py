from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "study"
    urls = "study.urls"

    def ready(self) -> None:
        from games import hooks
        from realtime.jobs import add_job_kind
        from study import services

        add_job_kind(services.REVIEW_JOBS)
        hooks.game_ended.append(services.review_ended_game)
        hooks.guest_adopted.append(services.adopt_reviews)
