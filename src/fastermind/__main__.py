"""The entry point of the `fastermind` command and of `python -m fastermind`."""

import sys

INTERRUPTED = 130  # the exit status that a shell reports for SIGINT


def main() -> int:
    try:
        from . import _cli  # imported inside the try, because Ctrl-C may come while Rich is loading

        return _cli.main()
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main())
