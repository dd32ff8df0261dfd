import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import commands, exports, figures, meanwhile, memory, sheet_files


async def main() -> None:
    print(figures.HEADER)
    # Beside the code, because the system's temporary folder can be memory, where a sync costs nothing.
    with TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        async for figure in commands.measure(Path(folder)):
            print(figure, flush=True)
    for benchmark in (meanwhile, sheet_files, exports):
        async for figure in benchmark.measure():
            print(figure, flush=True)
    print(memory.measure())


asyncio.run(main())
