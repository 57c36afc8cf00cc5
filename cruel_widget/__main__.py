"""`python -m cruel_widget` is the `cruel-widget` command."""

from cruel_widget.cli.main import main

if __name__ == "__main__":
    main()
