// The viewer's model, without a page. tests/e2e/test_layers.py holds the server to the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { animated, energyAt, Repainter, shotsOf } from "../src/viewer/model";
import { Player } from "../src/viewer/player";

const TURNS = 400;
const settle = () => new Promise((resolve) => setTimeout(resolve));

/** A tank that moves on every turn, over a floor that never changes. Turns 300 to 350 are one frame. */
function serve({ from, to = TURNS, limit = TURNS }) {
  const frames = [];
  for (let turn = from; turn <= to && frames.length < limit; turn++) {
    if (turn >= 300 && turn < 350) turn = Math.min(350, to);
    const fixed = {
      ground: { a: { shapes: [] } },
      "marks-animated": { a: { shapes: [] } },
      "walls-animated": {},
    };
    const first = frames.length === 0;
    frames.push({
      turn,
      delay_ms: turn === 2 ? 100 : 10,
      pause: { 3: { ms: 500, caption: "" }, 5: { ms: null, caption: "Look" } }[turn],
      layers: {
        ...(first && fixed),
        tanks: { t: { x: turn, y: turn % 2 ? 1 : null, ...(first && { shapes: [] }) } },
      },
    });
  }
  return Promise.resolve({
    layers: [],
    animation_ms: 800,
    width: 1,
    height: 1,
    turns: TURNS,
    frames,
  });
}

async function playerAt(turn, fetch = serve) {
  const heard = { ends: 0 };
  const player = new Player(fetch, { onChange() {}, onEnd: () => heard.ends++ });
  await player.seek(turn);
  player.setPlaying(true);
  player.tick(0);
  await settle();
  return { player, heard };
}

test("a frame's delay and pause are obeyed", async () => {
  const { player } = await playerAt(1);
  const after = (ms) => (player.tick(ms), player.turn);
  assert.deepEqual([9, 1, 99, 1, 509, 1].map(after), [1, 2, 2, 3, 3, 4]);
  assert.deepEqual([after(9999), after(9999), player.isPlaying], [5, 5, false]);
  player.setPlaying(true);
  player.speed = 2;
  assert.deepEqual([4, 1, 10].map(after), [5, 6, 8]);
});

test("seeking equals playing, and recording off plays as one frame", async () => {
  const { player, heard } = await playerAt(6);
  const played = new Map();
  while (heard.ends === 0) {
    played.set(player.turn, player.shot.picture);
    player.tick(10);
    await settle();
  }
  assert.deepEqual(
    [...played.keys()].filter((turn) => turn >= 299 && turn <= 351),
    [299, 350, 351],
  );
  for (const turn of [6, 7, 126, 127, 350, TURNS]) {
    assert.deepEqual((await playerAt(turn)).player.shot.picture, played.get(turn));
  }
});

test("stepping goes both ways, also into turns that were never fetched", async () => {
  const { player } = await playerAt(350);
  const turns = [];
  for (const direction of [1, -1, -1, -1, 1]) {
    await player.step(direction);
    turns.push(player.shot.turn);
  }
  assert.deepEqual(turns, [351, 350, 349, 348, 349]);
  assert.equal(player.isPlaying, false);
});

test("of many seeks at once the last counts, and a failure stops the play", async () => {
  const asked = [];
  const { player } = await playerAt(1, (range) => {
    asked.push(range.from);
    return range.from === 280 ? Promise.reject(new Error("gone")) : serve(range);
  });
  await Promise.all([200, 210, 220].map((turn) => player.seek(turn)));
  assert.deepEqual([player.shot.turn, asked.slice(-2)], [220, [200, 220]]);
  await player.seek(280);
  assert.deepEqual([player.turn, player.isPlaying, player.error.message], [220, false, "gone"]);
});

test("only a layer that changed is repainted, and animated ones also while paused", async () => {
  const [one, two] = shotsOf((await serve({ from: 1, limit: 2 })).frames);
  const [afresh] = shotsOf((await serve({ from: 3, limit: 1 })).frames, two.picture);
  const repainter = new Repainter();
  assert.equal(repainter.due(one.picture, true).length, 4);
  assert.deepEqual(repainter.due(two.picture, true), ["marks-animated", "tanks"]);
  assert.deepEqual(repainter.due(two.picture, true), ["marks-animated"]);
  assert.deepEqual(repainter.due(afresh.picture, false), ["tanks"]);
});

test("an animation runs evenly and starts over", () => {
  const shape = { type: "circle", radius: 1, phase: 0.25, animate: { radius: [10, 30] } };
  assert.deepEqual(
    [0, 0.5, 0.75, 3].map((periods) => animated(shape, periods).radius),
    [15, 25, 10, 15],
  );
});

test("a tank has no energy from the turn of its death, between two samples too", () => {
  const timeline = {
    energy: [[100, 16, 0]],
    energy_step: 3,
    marks: [{ type: "death", seat: 0, turn: 5 }],
  };
  assert.deepEqual(
    [4, 5, 6].map((turn) => energyAt(timeline, 0, turn)),
    [16, 0, 0],
  );
});
