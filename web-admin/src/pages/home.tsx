import type { JSX } from "preact";
import type { Ladder } from "../api/types";
import { Card, Heading } from "../ui/parts";
import { CloseMatch, Movers } from "./happening";
import { LadderCard, LadderCards, WithLadders } from "./ladders";
import { MatchList } from "./matches";
import { TournamentList } from "./tournament";

/** The largest ladder leads the page. */
function Ladders({ ladders }: { ladders: Ladder[] }): JSX.Element {
  const main = ladders.reduce((best, each) => (each.bots > best.bots ? each : best));
  const others = ladders.filter((ladder) => ladder !== main);
  return (
    <>
      <div class="grid" key={main.slug}>
        <div class="stack">
          <LadderCard ladder={main} />
          <Movers slug={main.slug} />
        </div>
        <CloseMatch slug={main.slug} />
      </div>
      {others.length > 0 && <LadderCards ladders={others} />}
    </>
  );
}

export function HomePage(): JSX.Element {
  return (
    <>
      <Heading
        title="Robocode ladders and replays"
        about="Every match here can be watched, turn by turn."
      >
        <a class="button primary" href="/editor">
          Write a robot
        </a>
        <a class="button" href="/play">
          Upload a bot
        </a>
      </Heading>
      <WithLadders>{(ladders) => <Ladders ladders={ladders} />}</WithLadders>
      <Card title="Latest matches">
        <MatchList filter={{ state: "finished" }} limit={8} />
      </Card>
      <Card title="Tournaments">
        <TournamentList />
      </Card>
    </>
  );
}
