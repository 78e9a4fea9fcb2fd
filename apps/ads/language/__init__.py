"""Questions in Chinese and English, read into typed queries. docs/architecture.md lists the stages."""
