"""Filing reports, and moderators' actions. Each action checks permission and is logged."""
