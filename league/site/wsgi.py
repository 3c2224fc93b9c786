import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.site.settings")
application = get_wsgi_application()

from league.site.worker import keep_a_worker_running  # noqa: E402 (it needs the models)

keep_a_worker_running()
