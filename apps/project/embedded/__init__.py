"""PostgreSQL and Valkey for those who have none: downloaded once, run from the instance's home."""
