"""Speaks the protocol by itself. Greets its team on turn 3, and the bot with id 1 on turn 5."""

import json
import os

from websockets.sync.client import connect

LETTERS = {3: {}, 5: {"receiverId": 1}, 7: {"receiverId": 3}}

with connect(os.environ["SERVER_URL"]) as server:

    def send(kind, **fields):
        server.send(json.dumps({"type": kind, **fields}))

    for message in map(json.loads, server):
        if message["type"] == "ServerHandshake":
            send("BotHandshake", sessionId=message["sessionId"], isDroid=True)
        elif message["type"] == "GameStartedEventForBot":
            send("BotReady")
        elif message["type"] == "TickEventForBot":
            turn = message["turnNumber"]
            heard = [
                f"{turn}: {event['senderId']} sent {event['message']}\n"
                for event in message["events"]
                if event["type"] == "TeamMessageEvent"
            ]
            letter = {"message": f"turn {turn}", "messageType": "text"} | LETTERS.get(turn, {})
            send("BotIntent", stdOut="".join(heard), teamMessages=[letter] * (turn in LETTERS))
