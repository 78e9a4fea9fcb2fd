"""Deleting an ad account, a member or an organisation, with every copy that other apps have made of its data."""
