"""`python -m tgbot`, for hosts that install the requirements but not the project."""

from tgbot.cli import main

if __name__ == "__main__":
    main()
