"""The commands that read image files."""

import typer

app = typer.Typer()
