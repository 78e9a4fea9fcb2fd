"""How each kind of tool is run. A remote kind has `send(definition, values, credential, seconds)`."""
