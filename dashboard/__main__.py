import sys

from runner.cli.main import main

sys.exit(main(["dashboard", *sys.argv[1:]]))
