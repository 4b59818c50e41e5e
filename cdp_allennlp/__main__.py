import sys

from cdp_allennlp.cli import main

if __name__ == "__main__":
    sys.exit(main())
