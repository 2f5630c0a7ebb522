"""A server on the official Python SDK. Usage: server.py stdio | streamable-http | sse"""

import socket
import sys

import uvicorn
from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel

server = FastMCP("python", log_level="WARNING")


class Point(BaseModel):
    x: int
    y: int = 0


class Name(BaseModel):
    name: str


@server.tool()
async def total(points: list[Point], ctx: Context, scale: int | None = None) -> int:
    await ctx.report_progress(1, 2, "Adding")
    return sum(point.x + point.y for point in points) * (scale or 1)


@server.tool()
async def greet(ctx: Context) -> str:
    answer = await ctx.elicit("Who?", Name)
    return f"Hello, {answer.data.name}"


@server.resource("notes://today")
def today() -> str:
    return "Water the plants"


@server.prompt()
def review(topic: str) -> str:
    return f"Review {topic} with care"


if sys.argv[1] == "stdio":
    server.run()
else:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = server.sse_app() if sys.argv[1] == "sse" else server.streamable_http_app()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
