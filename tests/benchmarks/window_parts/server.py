"""A Chat Completions server whose replies never end a task: Markdown at 50 chunks a second, then a tool call."""

import asyncio
import itertools
import json
import random
import re
import socket

from aiohttp import web

from tests.support.model import chunk

CHUNKS_A_SECOND = 50
TEXT = """## What I found

The export reads every order through `OrderStore.page`, so a **large shop** never has to fit in memory. Dates are
written in the shop's own zone, and amounts keep two decimals, as the finance team's importer expects.

- The header row comes first, even when there are no orders.
- Quotes and commas inside a note are escaped.

```python
def write_csv(orders, file):
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for order in orders:
        writer.writerow(order.as_row())
```

"""
PIECES = re.findall(r"\S+\s*", TEXT)
replies, sent = itertools.count(), itertools.count()


def event(data):
    return f"data: {json.dumps(data)}\n\n".encode()


async def reply(request):
    await request.read()
    number, loop = next(replies), asyncio.get_running_loop()
    response = web.StreamResponse(headers={"content-type": "text/event-stream"})
    await response.prepare(request)
    began, length = loop.time(), random.Random(number).randrange(5, 25) * CHUNKS_A_SECOND
    function = {"name": "list_files", "arguments": json.dumps({"pattern": f"*{number}*"})}
    try:
        for count, piece in enumerate(itertools.islice(itertools.cycle(PIECES), length)):
            await asyncio.sleep(began + count / CHUNKS_A_SECOND - loop.time())
            await response.write(event(chunk({"content": piece})))
            next(sent)
        await response.write(event(chunk({"tool_calls": [{"index": 0, "id": f"call_{number}", "function": function}]})))
        await response.write(event(chunk(finish="tool_calls")) + b"data: [DONE]\n\n")
    except ConnectionError:
        pass  # cancelled
    return response


async def count_sent(request):
    return web.json_response(next(sent))


if __name__ == "__main__":
    application = web.Application(client_max_size=2**30)
    application.add_routes([web.post("/v1/chat/completions", reply), web.get("/sent", count_sent)])
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    web.run_app(application, sock=listener, print=None, shutdown_timeout=0.1)
