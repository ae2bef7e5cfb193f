"""`./run foods`: fetch USDA's tables, check every row, and write the table."""

import argparse
import sys
import tempfile
from pathlib import Path

from coachkit.foods import table
from coachkit.foods.build import layer, usda, writer
from coachkit.foods.build.validation import BuildError

parser = argparse.ArgumentParser(prog="./run foods", description="Rebuild the food table.")
parser.add_argument("--archives", type=Path, help="a folder to keep the two downloads in")
parser.add_argument("--output", type=Path, default=table.PATH)
arguments = parser.parse_args()

try:
    with tempfile.TemporaryDirectory() as scratch:
        entries, left_out = usda.read(arguments.archives or Path(scratch))
    ours = layer.read(entries)
    built = writer.build(ours, entries)
except BuildError as error:
    sys.exit(str(error))
arguments.output.write_bytes(built)
for reason in left_out:
    print(f"left out: {reason}")
print(f"{len(ours.foods)} foods of our own and {len(entries)} of USDA's in {len(built):,} bytes")
