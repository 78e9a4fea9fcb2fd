"""`adsteward backup` and `restore`, and the backup that comes before a migration."""
