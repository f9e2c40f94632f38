"""One module for each subcommand. Each defines `command`, and imports its heavy parts inside it."""
