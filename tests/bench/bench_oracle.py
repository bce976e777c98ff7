"""The oracle on a generated program of the default size and its four inputs."""

from pathlib import Path

from timing import BUILD, figure, timed


def run(folder: Path) -> None:
    plain, watching, comparing = map(float, timed(BUILD / "time_oracle", cwd=folder).stdout.split())
    figure("preparing and running", plain, "us")
    figure("the same with every hazard watched", watching, "us")
    figure("comparing the outcomes", comparing, "us")
