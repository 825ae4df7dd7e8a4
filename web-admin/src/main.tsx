import { render, type JSX } from "preact";
import { getEarly } from "./api/client";
import { useOne } from "./api/load";
import type { Session } from "./api/types";
import { Layout } from "./Layout";
import { AccountPage, JoinPage, SignInPage } from "./pages/account";
import { AdminPage } from "./pages/admin";
import { BansPage } from "./pages/admin/bans";
import { BatchPage } from "./pages/batches";
import { BotPage, BotsPage } from "./pages/bots";
import { ClaimsPage } from "./pages/claims";
import { DocsPage } from "./pages/docs";
import { EditorPage } from "./pages/editor";
import { EntrantPage, LatestReplayPage, ResultsPage } from "./pages/entrant";
import { HomePage } from "./pages/home";
import { EmbeddedStandings, LadderPage, LaddersPage } from "./pages/ladders";
import { EmbedPage, MatchesPage, MatchPage } from "./pages/matches";
import { PairsPage } from "./pages/pairs";
import { PlayPage } from "./pages/play";
import { TournamentPage, TournamentsPage } from "./pages/tournament";
import { OrganisePage } from "./pages/tournament/Organise";
import { ProjectorPage } from "./pages/tournament/Projector";
import { isEmbedded, usePath } from "./router";
import { SessionContext } from "./session";
import { useEndedSession } from "./sessionEnd";
import "./style/base.css";
import "./style/parts.css";
import "./style/viewer.css";
import "./style/editor.css";
import "./style/projector.css";
import { Await, Empty, Heading } from "./ui/parts";

// A * is a slug, and a # a number. The server lists them too, in previews/pages.c.
const PAGES: Record<string, (first: string, second: string) => JSX.Element> = {
  "": () => <HomePage />,
  "/ladders": () => <LaddersPage />,
  "/ladders/*": (slug) => <LadderPage slug={slug} />,
  "/ladders/*/bots/#": (slug, id) => <EntrantPage slug={slug} id={id} />,
  "/ladders/*/results": (slug) => <ResultsPage slug={slug} />,
  "/ladders/*/replay": (slug) => <LatestReplayPage slug={slug} />,
  "/ladders/*/bans": (slug) => <BansPage slug={slug} />,
  "/tournaments": () => <TournamentsPage />,
  "/tournaments/*": (slug) => <TournamentPage slug={slug} />,
  "/tournaments/*/organise": (slug) => <OrganisePage slug={slug} />,
  "/join": () => <JoinPage />,
  "/join/*": (slug) => <JoinPage slug={slug} />,
  "/bots": () => <BotsPage />,
  "/bots/#": (id) => <BotPage id={id} />,
  "/matches": () => <MatchesPage />,
  "/matches/#": (id) => <MatchPage id={id} />,
  "/batches/#": (id) => <BatchPage id={id} />,
  "/batches/#/opponents/#": (id, opponent) => <PairsPage id={id} opponent={opponent} />,
  "/play": () => <PlayPage />,
  "/editor": () => <EditorPage />,
  "/editor/#": (id) => <EditorPage botId={id} />,
  "/account": () => <AccountPage />,
  "/account/claims": () => <ClaimsPage />,
  "/admin": () => <AdminPage />,
  "/admin/*": (section) => <AdminPage section={section} />,
  "/sign-in": () => <SignInPage />,
  "/docs": () => <DocsPage />,
};

function pageAt(path: string, session: Session): JSX.Element {
  const isForMembers = session.members_only || /^\/(play|editor|account|admin|batches)/.test(path);
  if (isForMembers && session.account === null && !path.startsWith("/join")) return <SignInPage />;
  for (const [pattern, page] of Object.entries(PAGES)) {
    const found = new RegExp(
      `^${pattern.replace("*", "([a-z0-9_-]+)").replaceAll("#", "(\\d+)")}/?$`,
    ).exec(path);
    if (found) return page(found[1] ?? "", found[2] ?? "");
  }
  return (
    <>
      <Heading title="Not found" />
      <Empty>
        There is no such page. <a href="/">Start again.</a>
      </Empty>
    </>
  );
}

/** When a session ends, its page waits unseen behind the sign-in form, and keeps what was typed. */
function Pages({ session, reload }: { session: Session; reload: () => void }): JSX.Element {
  const path = usePath();
  const ended = useEndedSession(session, reload);
  const sessionOfPage = ended ?? session;
  const projected = /^\/tournaments\/([a-z0-9_-]+)\/projector$/.exec(path)?.[1];
  if (projected !== undefined) return <ProjectorPage slug={projected} />;
  return (
    <SessionContext.Provider value={session}>
      <Layout path={path}>
        {ended && <SignInPage hasSessionEnded />}
        <div class="stack" hidden={ended !== undefined} key={sessionOfPage.account?.id}>
          <SessionContext.Provider value={sessionOfPage}>
            {pageAt(path, sessionOfPage)}
          </SessionContext.Provider>
        </div>
      </Layout>
    </SessionContext.Provider>
  );
}

function Site(): JSX.Element {
  const loaded = useOne<Session>("session");
  return (
    <Await what={loaded}>{(session) => <Pages session={session} reload={loaded.reload} />}</Await>
  );
}

// A shared link should not wait for the session before it asks for its match.
if (/^\/matches\/\d+$/.test(location.pathname)) getEarly(location.pathname.slice(1));

function Embedded(): JSX.Element {
  const [, , kind, name = ""] = location.pathname.split("/");
  return kind === "ladders" ? <EmbeddedStandings slug={name} /> : <EmbedPage id={name} />;
}

render(isEmbedded ? <Embedded /> : <Site />, document.getElementById("app") ?? document.body);
