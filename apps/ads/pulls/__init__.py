"""Reports that an account fetches for itself, from a URL or an SQL query."""
