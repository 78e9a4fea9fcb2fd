"""Organisations, members, keys, the audit log and notices."""
