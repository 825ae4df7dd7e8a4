// Writing a robot in the browser, with its fight beside the code.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../api/client";
import { useAll, useOne } from "../api/load";
import { problemOf } from "../api/refusal";
import type { Bot, BuildError, LogEntry, Match, Source } from "../api/types";
import { CodeBox } from "../editor/CodeBox";
import {
  helperFor,
  loadDraft,
  pathOf,
  PYTHON_TEMPLATE,
  saveDraft,
  template,
  type Draft,
  type Language,
} from "../editor/draft";
import { useFight, type Fight } from "../editor/useFight";
import { parameter } from "../router";
import { useVisitor } from "../session";
import { BotSearch, pickOf } from "../ui/BotSearch";
import { BuildErrors } from "../ui/BuildErrors";
import { count, label } from "../ui/format";
import { messageOf, rephrased } from "../ui/messages";
import { Await, Badge, BotLink, Empty, Heading, Problem } from "../ui/parts";
import { FightViewer } from "../viewer/Viewer";

const USUAL_OPPONENT = "sample.Crazy";
const NO_ERRORS: BuildError[] = [];

function Score({ match, bot }: { match: Match; bot: Bot }): JSX.Element {
  const [own, other] = match.results ?? [];
  return (
    <p role="status">
      <BotLink bot={{ ...bot, bot_id: bot.id }} /> {bot.private && <Badge state="private" />}{" "}
      {own && other
        ? `won ${own.firsts} of ${count(match.rounds, "round")}, with ${count(own.score)} points to ${count(other.score)}. `
        : "is fighting. "}
      {own && own.outcome !== "ok" && <Badge state={own.outcome} />}{" "}
      <a href={`/matches/${match.id}`}>The whole match</a>
    </p>
  );
}

/** The replay goes on without a bot that has forfeited, and so soon leaves its last words behind. */
function LastWords({ match }: { match: Match }): JSX.Element {
  const log = useAll<LogEntry>(`matches/${match.id}/logs?seat=0`).value ?? [];
  return (
    <pre class="console" tabIndex={0} aria-label="Why it forfeited">
      {log
        .slice(-3)
        .map((entry) => entry.text)
        .join("")}
    </pre>
  );
}

function Outcome({
  fight,
  onError,
}: {
  fight: Fight;
  onError: (error: BuildError) => void;
}): JSX.Element {
  const { bot, match, error } = fight;
  const errors = problemOf(error)?.errors ?? [];
  if (errors.length > 0) return <BuildErrors errors={errors} onChoose={onError} />;
  if (error !== undefined) return <Problem>{messageOf(error)}</Problem>;
  if (bot?.notice !== undefined && match?.state === "queued")
    return <Problem>{bot.notice}</Problem>;
  if (match === undefined || bot === undefined)
    return (
      <Empty>{fight.isBuilding ? "Building…" : "Press Fight, and the battle appears here."}</Empty>
    );
  if (match.error !== null)
    return <Problem>{`The match failed: ${rephrased(match.error)}`}</Problem>;
  if (match.rounds_played === 0)
    return <Empty>{match.state === "cancelled" ? "The match was cancelled." : "Fighting…"}</Empty>;
  return (
    <>
      <Score match={match} bot={bot} />
      {(match.results?.[0]?.outcome ?? "ok") !== "ok" && <LastWords match={match} />}
      <FightViewer key={`${match.id}.${match.attempt}`} match={match} />
    </>
  );
}

function useFightKey(fight: () => void): void {
  const latest = useRef(fight);
  latest.current = fight;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if ((event.ctrlKey || event.metaKey) && (event.key === "Enter" || event.key === "s")) {
        event.preventDefault();
        latest.current();
      }
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

function Files(props: {
  texts: string[];
  language: Language;
  open: number;
  onOpen: (index: number) => void;
  onReplace: (texts: string[], open: number) => void;
  original: string[];
}): JSX.Element {
  const { texts, language, open, onOpen, onReplace } = props;
  const names = texts.map((text) => pathOf(text, language).replace(/.*\//, ""));
  const remove = (): void => {
    if (confirm(`Remove ${names[open] ?? ""} from this draft?`))
      onReplace(
        texts.filter((_, index) => index !== open),
        0,
      );
  };
  const reset = (): void => {
    if (confirm("Throw this draft away? The versions that you have built stay."))
      onReplace(props.original, 0);
  };
  return (
    <div class="card-head">
      <select
        aria-label="File"
        value={open}
        onChange={(event) => onOpen(Number(event.currentTarget.value))}
      >
        {names.map((name, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
      <div class="actions">
        {language === "java" && (
          <button
            class="link"
            onClick={() => onReplace([...texts, helperFor(texts)], texts.length)}
          >
            Add a file
          </button>
        )}
        {texts.length > 1 && (
          <button class="link" onClick={remove}>
            Remove it
          </button>
        )}
        <button class="link" onClick={reset}>
          Start again
        </button>
      </div>
    </div>
  );
}

function Workbench({
  original,
  language = "java",
  base,
  usual,
}: {
  original: string[];
  language?: Language;
  base?: Bot;
  usual?: Bot;
}): JSX.Element {
  const key = `draft.${useVisitor().account?.name ?? ""}.${base?.id ?? (language === "java" ? "new" : language)}`;
  const [draft, setDraft] = useState<Draft>(() => loadDraft(key) ?? { texts: original });
  const [isKept, setKept] = useState(true);
  const [file, setFile] = useState({ index: 0, edition: 0 });
  const [chosenError, setChosenError] = useState<BuildError>();
  const outcome = useRef<HTMLElement>(null);
  const fight = useFight();
  const { texts } = draft;
  const opponent = draft.opponent ?? (usual && pickOf(usual));

  const change = (changes: Partial<Draft>): void => {
    setDraft({ ...draft, ...changes });
    setKept(saveDraft(key, { ...draft, ...changes }));
  };
  const open = (index: number): void => setFile({ index, edition: file.edition + 1 });
  const start = (): void => {
    fight.start({ texts, language, base: base?.id, opponentId: opponent?.id });
  };
  const hasOutcome = fight.error !== undefined || (fight.match?.rounds_played ?? 0) > 0;
  useEffect(() => {
    if (fight.isBuilding || hasOutcome) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [fight.isBuilding, hasOutcome]);
  useFightKey(start);
  const showError = (error: BuildError): void => {
    const index = texts.findIndex((text) => pathOf(text) === error.file);
    if (index >= 0 && index !== file.index) open(index);
    setChosenError({ ...error });
  };
  const allErrors = problemOf(fight.error)?.errors ?? NO_ERRORS;
  const path = texts.length === 1 ? undefined : pathOf(texts[file.index] ?? "");
  const errors = useMemo(
    () => allErrors.filter((error) => (path ?? error.file) === error.file),
    [allErrors, path],
  );

  return (
    <>
      <Heading
        title={base ? `Edit ${label(base)}` : "Write a robot"}
        about="Each fight keeps a private version."
      >
        {base === undefined && (
          <a class="button" href={language === "java" ? "/editor?language=python" : "/editor"}>
            {language === "java" ? "Write in Python" : "Write in Java"}
          </a>
        )}
        <BotSearch
          label="Opponent"
          picks={opponent ? [opponent] : []}
          placeholder={opponent ? "Search for another" : "Itself, or search"}
          onPick={(pick) => change({ opponent: pick })}
        />
        <button class="primary" aria-disabled={fight.isBuilding} onClick={start}>
          Fight <kbd class="minor">Ctrl+Enter</kbd>
        </button>
      </Heading>
      {!isKept && <Problem>This browser cannot keep the draft, so a reload would lose it.</Problem>}
      <div class="workbench">
        <section class="card" aria-label="Code">
          <Files
            texts={texts}
            language={language}
            original={original}
            open={file.index}
            onOpen={open}
            onReplace={(others, index) => {
              change({ texts: others });
              open(index);
            }}
          />
          <CodeBox
            fileKey={`${file.index}.${file.edition}`}
            text={texts[file.index] ?? ""}
            language={language}
            errors={errors}
            chosenError={chosenError}
            onChange={(text) =>
              change({ texts: texts.map((old, index) => (index === file.index ? text : old)) })
            }
          />
        </section>
        <section class="card" aria-label="Fight" ref={outcome}>
          <Outcome fight={fight} onError={showError} />
        </section>
      </div>
    </>
  );
}

function FromBot({ bot, usual }: { bot: Bot; usual?: Bot }): JSX.Element {
  const ownPath = `${bot.members[0]?.name.replaceAll(".", "/") ?? ""}.java`;
  return (
    <Await what={useOne<Source>(`bots/${bot.id}/source`)}>
      {({ files }) => {
        const sorted = files
          .filter(({ path }) => !path.endsWith("package-info.java"))
          .sort((a, b) => Number(b.path === ownPath) - Number(a.path === ownPath));
        if (sorted.length > 0)
          return <Workbench original={sorted.map(({ text }) => text)} base={bot} usual={usual} />;
        return (
          <>
            <Heading title={`Edit ${label(bot)}`} />
            <Empty>
              Its file holds no Java source. <a href="/editor">Write a new robot.</a>
            </Empty>
          </>
        );
      }}
    </Await>
  );
}

export function EditorPage({ botId }: { botId?: string }): JSX.Element {
  const { account } = useVisitor();
  const language = parameter("language") === "python" ? "python" : "java";
  const base = useOne<Bot>(botId === undefined ? null : `bots/${botId}`);
  return (
    <Await what={useOne<Page<Bot>>(`bots?name=${USUAL_OPPONENT}&limit=1`)}>
      {({ items: [usual] }) =>
        botId === undefined ? (
          <Workbench
            key={language}
            language={language}
            original={[language === "python" ? PYTHON_TEMPLATE : template(account?.name ?? "me")]}
            usual={usual}
          />
        ) : (
          <Await what={base}>{(bot) => <FromBot bot={bot} usual={usual} />}</Await>
        )
      }
    </Await>
  );
}
