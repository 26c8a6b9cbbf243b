"""`python -m lare_desktop`, which is the same as `lare`."""

from lare_desktop.cli.main import main

if __name__ == "__main__":
    main()
