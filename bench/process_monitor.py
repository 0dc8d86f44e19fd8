"""Run a command, and print its elapsed seconds, peak memory and standard output as JSON.

A child's peak resident size starts at its parent's, so this small process spawns the command.
"""

import json
import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

assert sys.platform != "win32"  # Windows has no `resource` module.

SAMPLE_INTERVAL_SECONDS = 0.05


def read_resident_sizes(pid: int) -> dict[int, int]:
    """Return the resident bytes of process `pid` and its descendants, by PID. Linux only."""
    sizes, directory = {}, Path(f"/proc/{pid}")
    with suppress(OSError):
        sizes[pid] = int((directory / "statm").read_text().split()[1]) * resource.getpagesize()
        for children in directory.glob("task/*/children"):
            for child in children.read_text().split():
                sizes |= read_resident_sizes(int(child))
    return sizes


def sample_memory(pid: int, samples: list[int]) -> None:
    """Append the total resident bytes of the process tree of `pid` to `samples`, forever.

    A process counts from its second sample: between fork and exec it reports its parent's size.
    """
    previous: dict[int, int] = {}
    while True:
        time.sleep(SAMPLE_INTERVAL_SECONDS)
        current = read_resident_sizes(pid)
        samples.append(sum(current[member] for member in current.keys() & previous.keys()))
        previous = current


def main() -> None:
    samples: list[int] = []
    start = time.perf_counter()
    with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as process:
        threading.Thread(target=sample_memory, args=(process.pid, samples), daemon=True).start()
        output, _ = process.communicate()
    seconds = time.perf_counter() - start
    max_rss = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    max_rss *= 1 if sys.platform == "darwin" else 1024
    print(json.dumps([seconds, max([max_rss, *samples]) / 1e6, output]))
    sys.exit(process.returncode)


if __name__ == "__main__":
    main()
