from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_log_without_words"),
    ]

    operations = [
        migrations.AlterField(
            model_name="moderationentry",
            name="verb",
            field=models.CharField(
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
                    ("deactivate", "Deactivate the account"),
                    ("reactivate", "Reactivate the account"),
                    ("grant_appeal", "Grant the appeal"),
                    ("reject_appeal", "Reject the appeal"),
                    ("close_case", "Close the case"),
                ],
                max_length=16,
                verbose_name="action",
            ),
        ),
    ]
