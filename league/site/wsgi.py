import os

from django.core.wsgi import get_wsgi_application

from league.site.keeper import start_child

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")
application = get_wsgi_application()
# No thread, since a server may fork next. Its processes then all hold this one's pipe.
keeper = start_child("league.site.keeper")
