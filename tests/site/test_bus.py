"""News between processes."""

import asyncio

from channels.layers import get_channel_layer

from common import bus


def test_a_burst_of_news_arrives_whole_and_in_order_in_one_message(monkeypatch):
    layer, heard, sent = get_channel_layer(), [], []
    group_send = layer.group_send

    async def counted(group, message):
        sent.append(message)
        await group_send(group, message)

    async def burst():
        listener = asyncio.create_task(bus.listen())
        while not layer.groups.get(bus.GROUP):
            await asyncio.sleep(0)
        for number in range(500):
            bus.post("table", {"number": number})
        async with asyncio.timeout(20):
            while len(heard) < 500:
                await asyncio.sleep(0.01)
        listener.cancel()
        await layer.flush()

    monkeypatch.setattr(layer, "group_send", counted)
    monkeypatch.setattr(bus, "_server_loop", None)
    layer.groups.clear()
    with bus.listening("table", lambda news: heard.append(news["number"])):
        asyncio.run(burst())
    assert (heard, len(sent)) == (list(range(500)), 1)
