"""The commands that train and evaluate."""

import typer

app = typer.Typer()
