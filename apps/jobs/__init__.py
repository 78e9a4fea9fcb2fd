"""Long work: a Postgres row with a lease, run by Celery."""
