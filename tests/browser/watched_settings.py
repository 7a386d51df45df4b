"""The site's own settings, with a folder whose static files take the place of the site's."""

from matador_site.settings import *  # noqa: F403
from matador_site.settings import DATA_DIR, STATICFILES_DIRS

STATICFILES_DIRS = [DATA_DIR / "watched", *STATICFILES_DIRS]
