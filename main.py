"""Start LARE Desktop from a checkout: `python main.py [FOLDER...]`."""

from lare_desktop.cli.main import main

if __name__ == "__main__":
    main()
