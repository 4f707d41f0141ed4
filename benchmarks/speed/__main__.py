"""`python -m benchmarks.speed [NAME...]` runs the named benchmarks, or all."""

import asyncio
import sys

from benchmarks.speed import crowd, features, files, ledger_size, throughput

BENCHMARKS = {
    "throughput": throughput.run,
    "size": ledger_size.run,
    "features": features.run,
    "files": files.run,
    "crowd": crowd.run,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        asyncio.run(BENCHMARKS[name]())
