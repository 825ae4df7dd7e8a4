// From source to a replay: build it as a private version, queue a match, and follow that.
import { useEffect, useRef, useState } from "preact/hooks";
import { get, send } from "../api/client";
import type { Bot, Match } from "../api/types";
import { uploadBot } from "../api/upload";
import { pathOf, type Language } from "./draft";

const ROUNDS = 5;
const EAGER_MS = 5000;
const EAGER_PAUSE_MS = 100;

export interface Order {
  texts: string[];
  language: Language;
  base?: number;
  /** Without one, the robot fights itself. */
  opponentId?: number;
}

export interface Fight {
  isBuilding: boolean;
  bot?: Bot;
  match?: Match;
  error?: unknown;
  start: (order: Order) => void;
}

function hasEnded(match: Match): boolean {
  return match.state !== "queued" && match.state !== "running";
}

/** The number keeps apart two files that declare one class, which the server then reports. */
function build({ texts, language, base }: Order): Promise<Bot> {
  const files = texts.map((text, index) => ({
    path: `${index + 1}/${pathOf(text, language).replace(/[^\w./]/g, "_")}`,
    content: new Blob([text || "\n"]),
  }));
  return uploadBot(files, { private_if_new: true, base });
}

/** `wait` does not end with a round, and the first is awaited eagerly, since it starts the replay. */
async function readAgain(match: Match, queuedAt: number): Promise<Match> {
  const isEager = match.rounds_played === 0 && Date.now() - queuedAt < EAGER_MS;
  if (isEager) await new Promise((resolve) => setTimeout(resolve, EAGER_PAUSE_MS));
  return get<Match>(`matches/${match.id}?wait=${isEager ? 0 : 1}`);
}

export function useFight(): Fight {
  const [state, setState] = useState<Omit<Fight, "start">>({ isBuilding: false });
  const latest = useRef({ number: 0, isBuilding: false });
  useEffect(() => () => void (latest.current.number = -1), []);

  const run = async (order: Order, isWanted: () => boolean): Promise<void> => {
    const bot = await build(order).finally(() => (latest.current.isBuilding = false));
    const bots = [bot.id, order.opponentId ?? bot.id];
    let match = await send<Match>("POST", "matches", { bots, rounds: ROUNDS });
    const queuedAt = Date.now();
    while (isWanted()) {
      setState({ isBuilding: false, bot, match });
      if (hasEnded(match)) return;
      match = await readAgain(match, queuedAt);
    }
  };
  const start = (order: Order): void => {
    if (latest.current.isBuilding) return;
    const number = latest.current.number + 1;
    latest.current = { number, isBuilding: true };
    const isWanted = (): boolean => latest.current.number === number;
    setState({ isBuilding: true });
    run(order, isWanted).catch(
      (error: unknown) => isWanted() && setState({ isBuilding: false, error }),
    );
  };
  return { ...state, start };
}
