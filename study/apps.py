from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "study"
    urls = "study.urls"

    def ready(self) -> None:
        from games import hooks
        from realtime.chores import HOURLY, add_chore
        from realtime.jobs import add_job_kind
        from study import fair_play
        from study.course import lessons
        from study.services import progress, reviews, uploads
        from study.views import course

        add_job_kind(reviews.REVIEW_JOBS)
        add_job_kind(uploads.UPLOAD_JOBS)
        add_chore(uploads.remove_old_uploads, every=HOURLY)
        hooks.game_ended.append(reviews.review_ended_game)
        hooks.analysis_guards.append(fair_play.guard_rated_rounds)
        hooks.lesson_links.append(lessons.link_for)
        hooks.own_page_cards.append(course.commonest_mistake_card)
        hooks.guest_adopted += [reviews.adopt_reviews, progress.adopt]
        hooks.account_exported.append(progress.export)
        hooks.account_deleted.append(progress.erase)
