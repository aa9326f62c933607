"""The web app: Django apps, one a subject."""
