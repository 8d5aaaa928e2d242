"""The `pbem` program, also run as `python -m pbem`."""

import gc
import io
import sys


def main() -> None:
    # Imports and replays make many lasting objects and few cycles, so collecting often only costs time.
    gc.set_threshold(100_000, 20)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a pipe or console may lack Chinese
    from pbem.cli import run

    code = run()
    gc.freeze()  # spares a last collection on the way out
    sys.exit(code)


if __name__ == "__main__":
    main()
