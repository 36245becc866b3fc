"""Builds pizzacli: mypyc translates the hot modules to C, and the system's compiler or zig compiles that."""
