"""The database backend: PostgreSQL, with a pool that gets over a restart of the server."""
