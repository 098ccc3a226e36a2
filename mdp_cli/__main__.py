"""`python -m mdp_cli`."""

from mdp_cli.commands.app import main

if __name__ == "__main__":
    main()
