"""The `marine` command."""
