from accounts.admin import sanctions, site_settings, users
