"""A Wyoming wake-word server around openWakeWord's "hey jarvis", for the tests: wake_word.py tcp://HOST:PORT"""

import asyncio
import sys

from pyopen_wakeword import Model, OpenWakeWord, OpenWakeWordFeatures
from wyoming.audio import AudioChunk
from wyoming.info import Attribution, Describe, Info, WakeModel, WakeProgram
from wyoming.server import AsyncEventHandler, AsyncServer
from wyoming.wake import Detection

ABOUT = dict(attribution=Attribution("openWakeWord", ""), installed=True, description=None, version=None)
INFO = Info(wake=[WakeProgram("openwakeword", models=[WakeModel("hey_jarvis", languages=["en"], phrase=None, **ABOUT)], **ABOUT)])


class Handler(AsyncEventHandler):
    def __init__(self, *args):
        super().__init__(*args)
        self.features = OpenWakeWordFeatures.from_builtin()
        self.word = OpenWakeWord.from_builtin(Model.HEY_JARVIS)

    async def handle_event(self, event):
        if Describe.is_type(event.type):
            await self.write_event(INFO.event())
        if AudioChunk.is_type(event.type):
            for features in self.features.process_streaming(AudioChunk.from_event(event).audio):
                if max(self.word.process_streaming(features), default=0) > 0.5:
                    await self.write_event(Detection(name="hey_jarvis").event())
        return True


asyncio.run(AsyncServer.from_uri(sys.argv[1]).run(Handler))
