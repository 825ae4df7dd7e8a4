// The page that `tankard play --html` writes.
import { render, type JSX } from "preact";
import { readFrom } from "../api/client";
import "../style/base.css";
import "../style/parts.css";
import "../style/viewer.css";
import { terms } from "../ui/format";
import { titleOf } from "../ui/matchNames";
import { Heading } from "../ui/parts";
import { Results } from "../ui/Results";
import { MatchStats } from "../ui/Stats";
import { Viewer } from "../viewer/Viewer";
import { answer, unpack, type LocalMatch } from "./answers";

function LocalMatchPage({ match }: { match: LocalMatch }): JSX.Element {
  return (
    <main>
      <Heading title={titleOf(match)} about={`${terms(match)} · seed ${match.seed ?? ""}`} />
      <Viewer match={match} isLocal />
      <Results match={match} />
      <MatchStats match={match} />
    </main>
  );
}

void unpack<LocalMatch>("match").then((match) => {
  readFrom((path) => answer(match, path));
  render(<LocalMatchPage match={match} />, document.getElementById("app") ?? document.body);
});
