import type { JSX } from "preact";
import { Card, Heading } from "../ui/parts";
import { LadderCards } from "./ladders";
import { MatchList } from "./matches";
import { TournamentList } from "./tournament";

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
      <LadderCards />
      <Card title="Latest matches">
        <MatchList filter={{ state: "finished" }} limit={8} />
      </Card>
      <Card title="Tournaments">
        <TournamentList />
      </Card>
    </>
  );
}
