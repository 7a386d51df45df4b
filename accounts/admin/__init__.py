from accounts.admin import sanctions, site_settings, users

__all__ = ["sanctions", "site_settings", "users"]
