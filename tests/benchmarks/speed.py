"""The engine's speed, on a quiet machine: `uv run --group peers python -m tests.benchmarks.speed [MEASURE...]`.

Each figure is a median, with the least and the greatest beside it.
"""

import argparse

from tests.benchmarks.speed_parts import pace, race, response, tokens
from tests.benchmarks.speed_parts.server import serving

MEASURES = {
    "peers": ("1,000 children at limit 16", race.peers),
    "scale": ("10,000 children at limit 16", race.scale),
    "turns": ("One agent, 2,000 turns", pace.turns),
    "steps": ("200 dependent steps at limit 8", pace.steps),
    "cancel": ("Cancelling a launch of 1,000", response.cancel),
    "resume": ("Resuming with 10,000 agents stored", response.resume),
    "commands": ("Short commands", response.commands),
    "tokens": ("A worker's instructions and tools", tokens.tokens),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"by default all: {', '.join(MEASURES)}")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with serving() as server:
        for title, measure in [MEASURES[name] for name in options.measures or MEASURES]:
            print(title, flush=True)
            measure(server, options.repeats)


if __name__ == "__main__":
    main()
