"""The typed query, and how it is answered from an account's reports."""
