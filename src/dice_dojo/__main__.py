"""`python -m dice_dojo` is the `dojo` command."""

from dice_dojo.cli.main import main

if __name__ == "__main__":
    main()
