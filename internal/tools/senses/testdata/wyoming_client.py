"""Talks to a conversation agent with the reference client: wyoming_client.py HOST:PORT SENTENCE..."""

import asyncio
import sys

from wyoming.asr import Transcript
from wyoming.client import AsyncClient
from wyoming.handle import Handled, NotHandled
from wyoming.info import Describe, Info


async def main(address, *sentences):
    async with AsyncClient.from_uri("tcp://" + address) as client:
        await client.write_event(Describe().event())
        [agent] = Info.from_event(await client.read_event()).handle
        print(agent.name, *agent.models[0].languages)
        for sentence in sentences:
            await client.write_event(Transcript(sentence, context={"conversation_id": "1"}, language="en").event())
            event = await client.read_event()
            answer = (Handled if Handled.is_type(event.type) else NotHandled).from_event(event)
            print(type(answer).__name__, answer.text)


asyncio.run(main(*sys.argv[1:]))
