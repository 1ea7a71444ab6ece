"""Accuracy, time and peak memory of this product beside its peers, on folders of labelled photos.

Each peer is installed from PyPI into an environment of its own, under benchmarks/.peers. With no folder,
the product alone reads the bundled drawn labels, which needs no download.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from assistreader.cli.output import progress
from assistreader.lab.scores import score_records
from assistreader.lab.truth import load_truth

HERE = Path(__file__).parent
SAMPLES = HERE.parent / "assistreader" / "samples"
REQUIREMENTS = {
    "rapidocr": ["rapidocr==3.10.*", "onnxruntime"],
    "faster_paddle": ["faster-paddle"],
    "tesseract": ["pytesseract"],
}
PEERS = ["rapidocr", "faster_paddle:tiny", "faster_paddle:small", "tesseract"]
TURN = 8  # photos that an engine reads before the next has the cores, so that noise falls on all alike


def interpreter(engine):
    name = engine.partition(":")[0]
    if name == "assistreader":
        return sys.executable
    home = HERE / ".peers" / name
    if not (home / "installed").exists():
        print(f"Installing {name}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run(
            [home / "bin" / "python", "-m", "pip", "install", "--quiet", *REQUIREMENTS[name]], check=True
        )
        (home / "installed").touch()
    return home / "bin" / "python"


def ask(process, photo):
    process.stdin.write(json.dumps(str(photo)) + "\n")
    process.stdin.flush()
    answer = process.stdout.readline()
    if not answer:
        sys.exit(
            f"{process.args[-1]} stopped at {photo}. Run `{' '.join(map(str, process.args))}` to see why."
        )
    return json.loads(answer)


def measure(engines, photos):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    records = {engine: [] for engine in engines}
    with ExitStack() as stack:
        processes = {}
        for engine in engines:
            command = [interpreter(engine), HERE / "engines.py", engine]
            processes[engine] = stack.enter_context(subprocess.Popen(command, env=environment, **pipes))
            ask(processes[engine], photos[0])  # warms it up
        starts = range(0, len(photos), TURN)
        for start in progress(starts, len(starts), "Measuring"):
            for engine, process in processes.items():
                time.sleep(0.1)  # lets the last engine's threads stop spinning
                records[engine] += [ask(process, photo) for photo in photos[start : start + TURN]]
    return records


def row(samples, records):
    scores = score_records(samples, records)
    cells = {name: f"{scores[name]:.3f}" for name in ("named", "spoke") if name in scores}
    if "words" in scores:
        numbers = scores["numbers"]
        cells |= {
            "words F": f"{scores['words']['f']:.3f}",
            "numbers P, R": f"{numbers['p']:.2f}, {numbers['r']:.2f}",
        }
    for step in ("summary", "total"):
        median, slow = np.percentile([record["ms"][step] for record in records if "ms" in record], (50, 95))
        cells |= {f"{step} ms": f"{median:.0f}", f"{step} 95%": f"{slow:.0f}"}
    return cells | {"peak MB": f"{records[-1]['peak_mb']:.0f}"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="each with a truth.jsonl")
    parser.add_argument(
        "--chain", action="append", metavar="LOCALIZER+RECOGNIZER", help="default: neural+neural"
    )
    parser.add_argument("--peers", nargs="*", choices=PEERS, help="default: all, when a folder is given")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep each engine's results as JSON lines")
    arguments = parser.parse_args()
    peers = PEERS if arguments.peers is None and arguments.folders else arguments.peers or []
    engines = [f"assistreader:{chain}" for chain in arguments.chain or ["neural+neural"]] + peers
    for folder in arguments.folders or [SAMPLES]:
        samples = load_truth(folder)
        results = measure(engines, [sample.path for sample in samples])
        rows = {engine: row(samples, records) for engine, records in results.items()}
        own = float(rows[engines[0]]["summary ms"])
        columns = [folder.name, *rows[engines[0]], "summary ratio"]
        print("\n|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
        for engine, cells in rows.items():
            print(
                "|",
                " | ".join([engine, *cells.values(), f"{float(cells['summary ms']) / own:.2f}"]),
                "|",
                flush=True,
            )
            if arguments.save:
                arguments.save.mkdir(parents=True, exist_ok=True)
                lines = (json.dumps(record) + "\n" for record in results[engine])
                (arguments.save / f"{folder.name}.{engine.replace(':', '.')}.jsonl").write_text(
                    "".join(lines)
                )


if __name__ == "__main__":
    main()
