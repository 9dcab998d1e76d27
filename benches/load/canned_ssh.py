"""An asyncssh server that answers each line with the next canned reply, and records nothing.

It reads the greeting and the replies as JSON from replies.json.
"""

import asyncio
import itertools
import json
from pathlib import Path

import asyncssh


class LetAnyoneIn(asyncssh.SSHServer):
    def begin_auth(self, username: str) -> bool:
        return False

    def session_requested(self) -> asyncssh.SSHServerSession[bytes]:
        return Canned()


class Canned(asyncssh.SSHServerSession[bytes]):
    """Uses callbacks, which are asyncssh's quickest interface."""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan
        self.replies = itertools.cycle(REPLIES)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.channel.write(GREETING)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        for _ in range(data.count(b"\n")):
            self.channel.write(next(self.replies))


async def serve() -> None:
    server = await asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=LetAnyoneIn,
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        encoding=None,
        backlog=4096,
    )
    print(f"ssh on 127.0.0.1:{server.get_port()}", flush=True)
    await server.wait_closed()


GREETING, *REPLIES = (text.encode() for text in json.loads(Path("replies.json").read_text()))
asyncio.run(serve())
