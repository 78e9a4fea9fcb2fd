"""AdSteward: a self-hosted steward for advertisers. docs/architecture.md maps the apps."""
