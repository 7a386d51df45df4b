import json

from asgiref.sync import sync_to_async as off_loop
from hypothesis import given, settings
from hypothesis import strategies as st

from games.services.referee.loop import referee
from realtime import limits
from tests.malformed import JUNK
from tests.play import fresh, started, to_act

VALUES = st.recursive(
    JUNK | st.integers() | st.floats() | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(JUNK, inner, max_size=2),
    max_leaves=3,
)
FIELDS = st.dictionaries(st.sampled_from(["move", "version", "ping", "shows"]), VALUES)
FRAMES = (FIELDS | VALUES).map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1)


async def test_no_frame_breaks_a_socket_the_referee_or_the_game(connect, ann, ben, monkeypatch):
    frames = ["[" * 4000, "9" * 4000]

    @settings(max_examples=300)
    @given(FRAMES)
    def collect(frame):
        frames.append(frame)

    collect()
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10_000)
    table = await off_loop(started)(ann, ben)
    mover = (await off_loop(to_act)(table)).player
    for path in (table, "/ws/lobby/", "/ws/inbox/"):
        tab = await connect(mover, path)
        for frame in frames:
            await tab.socket.send_to(
                **{"text_data" if isinstance(frame, str) else "bytes_data": frame}
            )
            await tab.read()
    assert referee.is_running
    assert (await off_loop(fresh)(table)).version == table.version
