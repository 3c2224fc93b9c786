"""Pages: a module for each page or flow, with its own `urlpatterns`."""
