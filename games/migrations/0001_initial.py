import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Conduct",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="conduct",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("strikes", models.FloatField(default=0, verbose_name="strikes")),
                (
                    "last_offence",
                    models.CharField(
                        choices=[
                            ("no_show", "you did not turn up for a quick pair"),
                            ("abandoned", "you left a rated game unfinished"),
                        ],
                        max_length=10,
                        verbose_name="last offence",
                    ),
                ),
                ("paused_until", models.DateTimeField(null=True, verbose_name="paused until")),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.tables.new_code,
                        max_length=12,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("aborted", "Aborted"),
                        ],
                        default="waiting",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1, verbose_name="version")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("hosted", "Hosted"),
                            ("bots", "Against bots"),
                            ("practice", "Practice"),
                            ("quick_pair", "Quick pair"),
                            ("rematch", "Rematch"),
                        ],
                        default="hosted",
                        max_length=10,
                        verbose_name="origin",
                    ),
                ),
                ("public", models.BooleanField(default=False, verbose_name="public")),
                (
                    "pool",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("duel", "Duel"),
                            ("ffa", "Free-for-all"),
                            ("teams", "Teams"),
                            ("solo", "Solo"),
                        ],
                        max_length=8,
                        verbose_name="rated in",
                    ),
                ),
                (
                    "clock",
                    models.PositiveSmallIntegerField(default=0, verbose_name="seconds a turn"),
                ),
                ("players", models.PositiveSmallIntegerField(default=2, verbose_name="seats")),
                ("teams", models.BooleanField(default=False, verbose_name="teams")),
                (
                    "draw",
                    models.CharField(
                        choices=[("one", "Draw one"), ("until_playable", "Draw until playable")],
                        default="one",
                        max_length=14,
                        verbose_name="draw",
                    ),
                ),
                ("target", models.PositiveSmallIntegerField(default=100, verbose_name="target")),
                ("free_draw", models.BooleanField(default=False, verbose_name="free draw")),
                ("crosswise", models.BooleanField(default=False, verbose_name="crosswise")),
                ("last_secret", models.CharField(editable=False, max_length=64)),
                ("commitment", models.CharField(max_length=64, verbose_name="commitment")),
                ("salt", models.TextField(blank=True, verbose_name="salt")),
                ("moves", models.TextField(blank=True, editable=False)),
                (
                    "idle_since",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="idle since"
                    ),
                ),
                ("deadline", models.DateTimeField(null=True, verbose_name="deadline")),
                (
                    "due_at",
                    models.DateTimeField(db_index=True, null=True, verbose_name="referee due"),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("target", "Target reached"),
                            ("forfeit", "Forfeit"),
                            ("no_show", "A player never moved"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                            ("moderated", "Stopped by a moderator"),
                        ],
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                (
                    "winner",
                    models.PositiveSmallIntegerField(null=True, verbose_name="winning side"),
                ),
                ("annulled_at", models.DateTimeField(null=True, verbose_name="annulled")),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_tables",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="seek",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.FloatField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("absent_since", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                (
                    "closed_at",
                    models.DateTimeField(db_index=True, null=True, verbose_name="closed"),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="cases",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "case",
                "verbose_name_plural": "cases",
                "permissions": (("moderate", "Can take moderation actions"),),
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=300, verbose_name="text")),
                (
                    "preset",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hello", "Hello"),
                            ("luck", "Good luck"),
                            ("nice", "Well played"),
                            ("thanks", "Thanks"),
                            ("moment", "One moment"),
                            ("good_game", "Good game"),
                        ],
                        max_length=10,
                        verbose_name="preset",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="sent"),
                ),
                ("removed_at", models.DateTimeField(null=True, verbose_name="removed")),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "message",
                "verbose_name_plural": "messages",
            },
        ),
        migrations.CreateModel(
            name="ModerationEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verb",
                    models.CharField(
                        choices=[
                            ("warn", "Warn"),
                            ("mute", "Mute"),
                            ("bar", "Bar from rated play"),
                            ("hide", "Hide from leaderboards"),
                            ("suspend", "Suspend"),
                            ("lift", "Lift"),
                            ("rename", "Rename"),
                            ("remove_message", "Remove the message"),
                            ("abort", "Abort the game"),
                            ("annul", "Annul the game"),
                            ("annul_recent", "Annul all recent games"),
                            ("reset_link", "Issue a password reset link"),
                            ("grant_appeal", "Grant the appeal"),
                            ("reject_appeal", "Reject the appeal"),
                            ("close_case", "Close the case"),
                        ],
                        max_length=16,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.TextField(blank=True, verbose_name="detail")),
                ("reason", models.CharField(max_length=500, verbose_name="reason")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="moderator",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moderation_entries",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "moderation log",
                "ordering": ("-pk",),
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[
                            ("duel", "Duel"),
                            ("ffa", "Free-for-all"),
                            ("teams", "Teams"),
                            ("solo", "Solo"),
                        ],
                        max_length=8,
                        verbose_name="pool",
                    ),
                ),
                ("value", models.FloatField(default=1500.0, verbose_name="exact rating")),
                ("shown", models.IntegerField(default=1500, verbose_name="rating")),
                ("games", models.PositiveIntegerField(default=0, verbose_name="games")),
                ("wins", models.PositiveIntegerField(default=0, verbose_name="wins")),
                (
                    "last_played_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last played"
                    ),
                ),
                ("week_change", models.IntegerField(default=0, verbose_name="change this week")),
                ("month_change", models.IntegerField(default=0, verbose_name="change this month")),
                ("trend_due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating",
                "verbose_name_plural": "ratings",
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField()),
                ("rounds_done", models.PositiveSmallIntegerField(default=0)),
                ("rows", models.JSONField(default=list)),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "concern",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("message", "Message"),
                            ("game", "Game"),
                            ("forfeits", "Repeated forfeit wins over one player"),
                            ("lopsided", "A run of lopsided wins over new accounts"),
                            ("walkouts", "Keeps leaving lost team games"),
                        ],
                        max_length=8,
                        verbose_name="concern",
                    ),
                ),
                (
                    "quote",
                    models.CharField(blank=True, max_length=300, verbose_name="name or message"),
                ),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="games.case",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.message",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_reversal", models.BooleanField(default=False, verbose_name="reversal")),
                ("won", models.BooleanField(verbose_name="won")),
                ("delta", models.FloatField(verbose_name="change")),
                ("after", models.FloatField(verbose_name="rating after")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="changes",
                        to="games.rating",
                        verbose_name="rating",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_changes",
                        to="games.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "rating change",
                "verbose_name_plural": "rating changes",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="number")),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("beginner", "Beginner"),
                            ("casual", "Casual"),
                            ("club", "Club"),
                            ("master", "Master"),
                        ],
                        max_length=10,
                        verbose_name="bot",
                    ),
                ),
                ("confirmed", models.BooleanField(default=False, verbose_name="confirmed")),
                ("salt", models.CharField(blank=True, max_length=64, verbose_name="salt")),
                (
                    "rated_games",
                    models.PositiveIntegerField(
                        default=0, verbose_name="earlier games in the pool"
                    ),
                ),
                ("has_moved", models.BooleanField(default=False, verbose_name="has moved")),
                (
                    "continued_round",
                    models.PositiveSmallIntegerField(default=0, verbose_name="last summary left"),
                ),
                ("away_since", models.DateTimeField(null=True, verbose_name="away since")),
                (
                    "stopped_waiting_at",
                    models.DateTimeField(null=True, verbose_name="chose not to wait"),
                ),
                ("forfeited_at", models.DateTimeField(null=True, verbose_name="forfeited")),
                ("score", models.PositiveSmallIntegerField(null=True, verbose_name="score")),
                ("won", models.BooleanField(null=True, verbose_name="won")),
                ("rating", models.FloatField(null=True, verbose_name="rating before")),
                ("rating_after", models.FloatField(null=True, verbose_name="rating after")),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
                "ordering": ("number",),
            },
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("subject",), name="one_open_case"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["pool", "-shown", "player", "games", "last_played_at"], name="rating_ranks"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["pool", "-week_change"], name="rating_week"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["pool", "-month_change"], name="rating_month"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "pool"), name="one_rating_a_pool"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "-created_at"], name="table_status_created"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "finished"), ("winner__isnull", False)),
                    models.Q(
                        models.Q(("status", "finished"), _negated=True), ("winner__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="only_finished_tables_have_a_winner",
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(
                fields=("rating", "table", "is_reversal"), name="a_game_is_rated_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_occupant_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player__isnull", False), models.Q(("bot", ""), _negated=True), _connector="OR"
                ),
                name="seat_has_a_player_or_a_bot",
            ),
        ),
    ]
