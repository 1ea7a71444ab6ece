"""The commands of the wearable."""

import typer

app = typer.Typer()
