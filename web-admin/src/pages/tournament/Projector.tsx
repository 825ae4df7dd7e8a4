// A final for a room, stepped through with one key. It asks for no result that is yet to be shown.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { getAll, send, withQuery } from "../../api/client";
import { useOne } from "../../api/load";
import type { Bout, Placing, Tournament } from "../../api/types";
import { messageOf } from "../../ui/messages";
import { Await, Problem } from "../../ui/parts";
import type { Props } from "./common";
import { DecidingReplay, Entrants, Overview, Podium, showsBout, Winner } from "./Screens";

interface Place {
  /** How many bouts lie behind. */
  shown: number;
  step: "overview" | "entrants" | "replay" | "winner" | "moved";
}

interface View {
  bouts: Bout[];
  standings: Placing[];
}

async function readView(path: string): Promise<View> {
  const [bouts, standings] = await Promise.all([
    getAll<Bout>(path.replace("?", "/bouts?")),
    getAll<Placing>(path.replace("?", "/standings?")),
  ]);
  return { bouts, standings };
}

function viewPath({ slug }: Tournament, shown: number): string {
  return withQuery(`tournaments/${slug}`, { up_to: shown });
}

function nextBout(bouts: Bout[], shown: number): Bout | undefined {
  return bouts.find((bout) => bout.bout > shown && bout.state !== "bye");
}

/** The audience's own screens learn of a result only as the room does. */
async function reveal(tournament: Tournament, bout: number): Promise<void> {
  if (tournament.reveal === "by-hand")
    await send("POST", `tournaments/${tournament.slug}/reveal`, { bout });
}

async function readPlayed(tournament: Tournament, { bout }: Bout): Promise<Bout> {
  const played = (await readView(viewPath(tournament, bout))).bouts[bout - 1];
  if (played?.state !== "decided")
    throw new Error("This bout is still being played. Try again soon.");
  return played;
}

interface Show {
  place: Place;
  view: View;
  /** The bout under way, with its result, from the replay until the next bout. */
  played?: Bout;
}

async function showOverview(tournament: Tournament, shown: number): Promise<Show> {
  return { place: { shown, step: "overview" }, view: await readView(viewPath(tournament, shown)) };
}

async function forward(tournament: Tournament, show: Show): Promise<Show> {
  const { shown, step } = show.place;
  const bout = nextBout(show.view.bouts, shown);
  if (bout === undefined) return show;
  if (step === "moved" && show.played && !showsBout(tournament, show.played, show.view.bouts, bout))
    return { view: show.view, place: { shown, step: "overview" } };
  if (step === "overview" || step === "moved")
    return { view: show.view, place: { shown, step: "entrants" } };
  if (step === "winner") {
    const { view } = await showOverview(tournament, bout.bout);
    return { view, played: view.bouts[bout.bout - 1], place: { shown: bout.bout, step: "moved" } };
  }
  const played = show.played ?? (await readPlayed(tournament, bout));
  if (step === "entrants" && played.match_ids.length > 0)
    return { ...show, played, place: { shown, step: "replay" } };
  await reveal(tournament, bout.bout);
  return { ...show, played, place: { shown, step: "winner" } };
}

async function back(tournament: Tournament, { place, view }: Show): Promise<Show> {
  const earlier = view.bouts.filter((bout) => bout.bout <= place.shown && bout.state !== "bye");
  return showOverview(
    tournament,
    ["overview", "moved"].includes(place.step) ? (earlier.at(-2)?.bout ?? 0) : place.shown,
  );
}

async function pastRound(tournament: Tournament, show: Show): Promise<Show> {
  const next = nextBout(show.view.bouts, show.place.shown);
  const round = show.view.bouts.filter(
    (bout) => bout.stage === next?.stage && bout.round === next.round && bout.state !== "bye",
  );
  const last = round.at(-1);
  if (last === undefined) return show;
  await readPlayed(tournament, last);
  await reveal(tournament, last.bout);
  return showOverview(tournament, last.bout);
}

const MOVES: Record<string, typeof forward> = {
  " ": forward,
  ArrowRight: forward,
  PageDown: forward,
  ArrowLeft: back,
  PageUp: back,
  r: pastRound,
};

function Screen({ tournament, show }: Props & { show: Show }): JSX.Element {
  const { place, view, played } = show;
  const bout = nextBout(view.bouts, place.shown);
  if (bout === undefined) return <Podium tournament={tournament} standings={view.standings} />;
  if (place.step === "overview" || place.step === "moved")
    return <Overview tournament={tournament} {...view} around={played ?? bout} next={bout} />;
  if (place.step === "entrants" || played === undefined)
    return <Entrants tournament={tournament} bout={bout} bouts={view.bouts} />;
  const Shown = place.step === "replay" ? DecidingReplay : Winner;
  return <Shown tournament={tournament} bout={played} />;
}

function Projector({ tournament }: Props): JSX.Element {
  const [show, setShow] = useState<Show>();
  const [error, setError] = useState<unknown>();
  const moves = useRef<Promise<Show>>();
  const start = useRef(tournament).current;
  useEffect(() => {
    // Keys wait their turn, so that a quick hand can neither skip a step nor lose one.
    const enqueue = (move: (show: Show) => Promise<Show>): void => {
      moves.current = moves.current?.then(async (before) => {
        setError(undefined);
        const after = await move(before).catch((cause: unknown) => (setError(cause), before));
        setShow(after);
        return after;
      });
    };
    moves.current = showOverview(start, start.revealed_bouts ?? 0);
    moves.current.then(setShow, setError);
    const onKey = (event: KeyboardEvent): void => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (event.key === "f") void document.documentElement.requestFullscreen();
      const move = MOVES[event.key];
      if (move === undefined) return;
      event.preventDefault();
      enqueue((before) => move(start, before));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [start]);
  return (
    <main class="projector" data-step={show?.place.step}>
      <h1>{tournament.title}</h1>
      {show && <Screen tournament={tournament} show={show} />}
      <footer>
        {error === undefined ? (
          "Space: next · ←: back · R: the rest of the round · F: full screen"
        ) : (
          <Problem>{messageOf(error)}</Problem>
        )}
      </footer>
    </main>
  );
}

export function ProjectorPage({ slug }: { slug: string }): JSX.Element {
  return (
    <Await what={useOne<Tournament>(`tournaments/${slug}`)}>
      {(tournament) => <Projector tournament={tournament} />}
    </Await>
  );
}
