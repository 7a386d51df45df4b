from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "matador_site.admin_site.AdminSite"
