"""Listens on a port, and runs the app there."""

import socket

import uvicorn
from starlette.applications import Starlette


def run(app: Starlette, listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
