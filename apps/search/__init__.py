"""The index: hybrid search over text items, partitioned by organisation and collection."""
