"""Words to add, to bid up or down and to exclude, from a title and from the account's history."""
