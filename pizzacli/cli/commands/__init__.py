"""The subcommands. Each is a function `NAME_command`, in a module that `main` imports only when it is needed."""
