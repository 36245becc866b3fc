"""`python -m pizzacli`."""

from pizzacli.cli.main import main

if __name__ == "__main__":
    main()
